-- For each posting and block, each candidate's similarity and sector term. Its score is their sum plus its prior.
WITH sector_counts AS (
    SELECT
        lines.block_id,
        counts.sector_code,
        {% for lane in range(lanes) %}
        max(if(lines.lane = {{ lane }}, counts.m, 0)) AS m_{{ lane }},
        {% endfor %}
    FROM {{ ref('pair_sectors') }} AS counts
    INNER JOIN {{ ref('chunk_lines') }} AS lines ON counts.pair_id = lines.pair_id
    GROUP BY ALL
),

sectors AS (
    SELECT sector_code, count(*) OVER () AS n_sectors FROM {{ ref('pair_sectors') }} GROUP BY sector_code
),

sector_terms AS (
    SELECT
        block_id,
        sector_code,
        {% for lane in range(lanes) %}
        ln((coalesce(m_{{ lane }}, 0) + {{ smooth_alpha }}) / (n_{{ lane }} + {{ smooth_alpha }} * n_sectors)) AS sector_{{ lane }},
        {% endfor %}
    FROM (SELECT DISTINCT pool_id AS group_id, sector_code FROM {{ ref('chunk_queries') }}) AS asked
    INNER JOIN sectors USING (sector_code)
    INNER JOIN {{ ref('candidate_blocks') }} USING (group_id)
    LEFT JOIN sector_counts USING (block_id, sector_code)
),

asked AS (
    SELECT posting_id, pool_id AS group_id, sector_code, len(skill_ids)::DOUBLE AS n_skills, mass
    FROM {{ ref('chunk_queries') }}
    INNER JOIN (SELECT posting_id, any_value(mass) AS mass FROM {{ ref('query_skills') }} GROUP BY ALL) AS masses
        USING (posting_id)
),

joined AS (
    SELECT
        *,
        n_skills - coalesce(n_met, 0) AS n_floor,
        if(n_floor > 0, (1 - coalesce(p_met, 0)) / n_floor, 1) AS p_floor
    FROM asked
    INNER JOIN {{ ref('candidate_blocks') }} USING (group_id)
    LEFT JOIN {{ ref('block_terms') }} USING (posting_id, block_id)
    LEFT JOIN sector_terms USING (block_id, sector_code)
)

SELECT
    posting_id,
    {% for lane in range(lanes) %}
    pair_{{ lane }},
    prior_{{ lane }},
    coalesce(sector_{{ lane }}, 0) AS sector_term_{{ lane }},
    distance_finish(
        {{ distance }},
        coalesce(terms_{{ lane }}, 0) + n_floor * distance_term({{ distance }}, floor_{{ lane }}, p_floor, mass),
        total_{{ lane }},
        n_skills
    ) AS similarity_{{ lane }},
    {% endfor %}
FROM joined
