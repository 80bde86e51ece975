-- The gain of each candidate from up to `width` of a posting's skills, whose rises stand side by side.
-- A similarity starts from that of a profile which lies at its floor everywhere, and each skill's rise gains on that.
-- It is for the postings of one range of lengths. One that is longer than the width comes in several pieces.
WITH pieces AS (
    SELECT *, unnest(range(0, greatest(len(query.slots), 1), {{ width }})) AS skipped
    FROM (SELECT *, unnest(queries) AS query FROM {{ ref('block_queries') }}) AS asked
    WHERE len(query.slots) BETWEEN {{ shortest }} AND {{ longest }}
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
        unnest(rises[coalesce(query.slots[skipped + {{ n + 1 }}], empty_slot)]) AS rise_{{ n }},
        {% endfor %}
    FROM pieces
),

floored AS (
    SELECT *, distance_term({{ distance }}, base, p, mass) AS base_term, distance_bound({{ distance }}) AS bound
    FROM (SELECT *, floor_value * mass * p AS base FROM spread) AS based
)

SELECT
    posting_id,
    pair_id,
    prior,
    sector_term,
    total,
    n_skills,
    base_term,
    {% for n in range(width) %}
    {% if n %}+ {% endif %}
    {% if is_linear %}
    rise_{{ n }}
    {% else %}
    distance_gain({{ distance }}, rise_{{ n }}, base, base_term, p, mass, bound)
    {% endif %}
    {% endfor %}
        AS gain
FROM floored
