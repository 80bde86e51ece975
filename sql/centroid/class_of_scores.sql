-- Every candidate's score, in its parts, for the postings of one range of lengths. Their skills' rises stand side by
-- side in `width` columns or, for the longest postings, in one list.
-- A similarity starts from that of a profile which lies at its floor everywhere, and each rise gains on that.
WITH asked AS (
    SELECT *, unnest(queries) AS query FROM {{ ref('block_queries') }}
),

spread AS (
    SELECT
        query.posting_id,
        query.n_skills::DOUBLE AS n_skills,
        1 / query.n_skills AS p,
        query.mass,
        unnest(pair_ids) AS pair_id,
        unnest(priors) AS prior,
        unnest(totals) AS total,
        unnest(floors) AS floor_value,
        unnest(sector_terms[list_position(block_sectors, query.sector_code)]) AS sector_term,
        {% for n in range(width) %}
        unnest(rises[coalesce(query.slots[{{ n + 1 }}], empty_slot)]) AS rise_{{ n }},
        {% else %}
        unnest(list_transform(pair_ids, lambda id, place: list_transform(
            list_append(query.slots, empty_slot), lambda slot: rises[slot][place]
        ))) AS own_rises,
        {% endfor %}
    FROM asked
    WHERE len(query.slots) BETWEEN {{ shortest }} AND {{ longest }}
),

floored AS (
    SELECT *, distance_term({{ distance }}, base, p, mass) AS base_term
    FROM (SELECT *, floor_value * mass * p AS base FROM spread) AS based
),

gained AS (
    SELECT
        *,
        {% for n in range(width) %}
        {% if n %}+ {% endif %}
        {% if is_linear %}
        rise_{{ n }}
        {% else %}
        distance_gain({{ distance }}, rise_{{ n }}, base, base_term, p, mass)
        {% endif %}
        {% else %}
        list_sum(list_transform(
            own_rises, lambda one: distance_gain({{ distance }}, one, base, base_term, p, mass)
        ))
        {% endfor %}
            AS gain
    FROM floored
)

SELECT
    posting_id,
    pair_id,
    prior,
    distance_finish({{ distance }}, gain + n_skills * base_term, total, n_skills) AS similarity,
    sector_term
FROM gained
