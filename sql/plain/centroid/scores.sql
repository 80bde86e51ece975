-- Each candidate's score. Its similarity sums one term for each skill that the posting has, and another for each that
-- it lacks. p is a skill's share of the posting.
{% set has, lacks = {
    'multinomial_nb': ('ln(t)', '0'),
    'complement_nb': ('-ln(t)', '0'),
    'bernoulli_nb': ('ln(t)', 'ln(greatest(1 - t, 1e-15))'),
    'hellinger': ('sqrt(p * t)', '0'),
    'dice': ('2 * t / (1 / p + 1)', '0'),
    'l2': ('(p - t) ** 2', 't ** 2'),
    'l1': ('-abs(p - t)', '-t'),
    'chisq': ('-((p - t) ** 2) / (p + t)', '-t'),
    'jsd': ('-(p * ln(2 * p / (p + t)) + t * ln(2 * t / (p + t))) / 2', '-t * ln(2) / 2'),
}.get(distance, (none, none)) %}
{% set weight = {
    'tfidf_cosine': 'ln((1 + (SELECT count(*) FROM trained)) / (1 + df))',
    'balassa_cosine': 'if(df = 0, 0, sum(df) OVER () / df)',
}.get(distance) %}
WITH trained AS (SELECT * FROM {{ ref('postings') }} WHERE code IS NOT NULL AND group_code IS NOT NULL),

{% if weight %}
weights AS (
    SELECT skill, count(trained.id) AS df, {{ weight | safe }} AS w
    FROM {{ ref('skills') }} LEFT JOIN trained USING (id) GROUP BY skill
),

{% endif %}
profiles AS (
    SELECT *, fsum({{ (lacks or ('(w * t) ** 2' if weight else 't ** 2')) | safe }}) OVER pair AS over_all_skills
    FROM {{ ref('profiles') }}
    {% if weight %}
    INNER JOIN weights USING (skill)
    {% endif %}
    WINDOW pair AS (PARTITION BY group_code, code)
),

sums AS (
    SELECT
        id, group_code, sector_code, code,
        {% if distance == 'l2' %}
        -sqrt(greatest(any_value(over_all_skills) + fsum({{ has | safe }} - {{ lacks | safe }}), 0)) AS similarity
        {% elif has %}
        any_value(over_all_skills) + fsum({{ has | safe }} - ({{ lacks | safe }})) AS similarity
        {% elif weight %}
        fsum(w * w * t) / sqrt(any_value(over_all_skills) * fsum(w * w) + 1e-300) AS similarity
        {% else %}
        fsum(t) / sqrt(any_value(over_all_skills) * count(*)) AS similarity
        {% endif %}
    FROM (
        SELECT *, 1 / count(*) OVER (PARTITION BY id) AS p
        FROM {{ ref('to_code') }} INNER JOIN {{ ref('skills') }} USING (id)
    ) AS asked INNER JOIN profiles USING (group_code, skill)
    GROUP BY ALL
)

SELECT
    id, code, similarity,
    ln((coalesce(in_sector, 0) + {{ smooth_alpha }}) / (n + {{ smooth_alpha }} * n_sectors)) AS sector_term,
    ln(n) * {{ prior_weight }} + similarity + coalesce(sector_term, 0) AS score
FROM sums INNER JOIN {{ ref('candidates') }} USING (group_code, code)
LEFT JOIN (SELECT group_code, code, sector_code, count(*) AS in_sector FROM trained GROUP BY ALL) AS own
    USING (group_code, code, sector_code)
LEFT JOIN (SELECT sector_code, count(*) OVER () AS n_sectors FROM trained GROUP BY sector_code) AS known
    USING (sector_code)
