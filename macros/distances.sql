-- The twelve distances of the centroid coder share one form:
--
--     similarity = finish(sum over the posting's skills of term(profile_value(t)), sum over all skills of total(t))
--
-- t is the candidate's profile at a skill. The posting has n skills, and `mass` is the sum of their squared weights.
-- To add a distance, give it a branch wherever it differs from ELSE, name it in each `is_` test that holds of it, and
-- add it to DISTANCES in sqlcoder/methods/centroid.py.

-- The square of a skill's weight, from the number of postings that carry it.
CREATE MACRO squared_weight(name, df, n_postings, all_df) AS
CASE name
    WHEN 'tfidf_cosine' THEN ln((1 + n_postings) / (1 + df)) ** 2
    WHEN 'balassa_cosine' THEN if(df = 0, 0, (all_df / df) ** 2)
    ELSE 1e0
END;

-- Whether some skill's weight is not 1.
CREATE MACRO is_weighted(name) AS
name IN ('tfidf_cosine', 'balassa_cosine');

-- Whether a profile is built from the group's other candidates.
CREATE MACRO is_complement(name) AS
name = 'complement_nb';

-- A bound on a sum of terms. Shares sum to little, and logarithms grow with the posting.
CREATE MACRO distance_bound(name) AS
if(is_weighted(name) OR name IN ('hellinger', 'cosine', 'dice', 'l2', 'l1', 'chisq', 'jsd'), 128e0, 262144e0);

-- Whether the term is the value itself, which is quicker to score.
CREATE MACRO is_linear(name) AS
name IN ('multinomial_nb', 'complement_nb', 'bernoulli_nb', 'hellinger', 'cosine', 'dice', 'l2');

-- What a skill adds to the candidate's constant, before its squared weight.
CREATE MACRO distance_total(name, t) AS
CASE
    WHEN name = 'bernoulli_nb' THEN ln(greatest(1 - t, 1e-15))
    WHEN name IN ('cosine', 'tfidf_cosine', 'balassa_cosine', 'l2') THEN t * t
    ELSE 0e0
END;

-- The part of a term that does not depend on the posting.
CREATE MACRO profile_value(name, t, total) AS
CASE
    WHEN name = 'multinomial_nb' THEN ln(t)
    WHEN name = 'complement_nb' THEN -ln(t)
    WHEN name = 'bernoulli_nb' THEN ln(t) - ln(greatest(1 - t, 1e-15))
    WHEN name = 'hellinger' THEN sqrt(t)
    WHEN name IN ('cosine', 'tfidf_cosine', 'balassa_cosine') THEN if(total > 0, t / sqrt(total), 0)
    ELSE t
END;

-- How far a candidate's value rises above its floor where its profile is `lift` higher. It is rounded so that rises
-- add up exactly, unless a weight is yet to scale it.
CREATE MACRO profile_rise(name, line, lift) AS
on_grid(
    profile_value(name, line.floor_t + lift, line.total) - line.floor_value,
    if(is_weighted(name), 0e0, distance_bound(name))
);

-- What one of the posting's skills adds, given the profile's value v and the skill's share p = 1 / n. The last three
-- take back what the skill would have added to the distance had the posting lacked it.
CREATE MACRO distance_term(name, v, p, mass) AS
CASE
    WHEN is_weighted(name) THEN v / sqrt(mass + 1e-300)
    WHEN name = 'l1' THEN least(p, v)
    WHEN name = 'chisq' THEN p * v / (p + v)
    WHEN name = 'jsd' THEN (p + v) * ln(p + v) - v * ln(v)
    ELSE v
END;

-- What a term gains when the value rises above `base`, rounded so that gains add up exactly.
CREATE MACRO distance_gain(name, rise, base, base_term, p, mass, bound) AS
if(is_linear(name), rise, on_grid(distance_term(name, base + rise, p, mass) - base_term, bound));

-- The similarity, from the sum of the terms of the posting's n skills, and the candidate's constant.
CREATE MACRO distance_finish(name, terms, total, n) AS
CASE name
    WHEN 'bernoulli_nb' THEN terms + total
    WHEN 'hellinger' THEN terms / sqrt(n)
    WHEN 'cosine' THEN terms / sqrt(n)
    WHEN 'dice' THEN 2 * terms / (n + 1)
    WHEN 'l2' THEN -sqrt(greatest(total + (1 - 2 * terms) / n, 0))
    WHEN 'l1' THEN 2 * terms - 2
    WHEN 'chisq' THEN 4 * terms - 2
    WHEN 'jsd' THEN (terms + ln(n)) / 2 - ln(2)
    ELSE terms
END;
