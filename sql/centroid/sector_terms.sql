-- Each block's sector terms, for the sectors that its group's postings have. A sector that training never saw adds 0.
WITH counts AS (
    SELECT
        lines.block_id,
        sectors.sector_code,
        {% for lane in range(lanes) %}
        max(if(lines.lane = {{ lane }}, sectors.m, 0)) AS m_{{ lane }},
        {% endfor %}
    FROM {{ ref('pair_sectors') }} AS sectors
    INNER JOIN {{ ref('chunk_lines') }} AS lines ON sectors.pair_id = lines.pair_id
    GROUP BY ALL
),

known AS (
    SELECT sector_code, count(*) OVER () AS n_sectors FROM {{ ref('pair_sectors') }} GROUP BY sector_code
)

SELECT
    block_id,
    sector_code,
    {% for lane in range(lanes) %}
    coalesce(
        ln((coalesce(m_{{ lane }}, 0) + {{ smooth_alpha }}) / (n_{{ lane }} + {{ smooth_alpha }} * n_sectors)), 0
    ) AS sector_term_{{ lane }},
    {% endfor %}
FROM (SELECT DISTINCT pool_id AS group_id, sector_code FROM {{ ref('chunk_queries') }}) AS asked
INNER JOIN {{ ref('candidate_blocks') }} USING (group_id)
LEFT JOIN known USING (sector_code)
LEFT JOIN counts USING (block_id, sector_code)
