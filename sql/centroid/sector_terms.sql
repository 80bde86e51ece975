-- Each block with a list for each sector that is asked: its candidates' sector terms. An unknown sector adds 0.
WITH own AS (
    SELECT block_id, sector_code, list(lane) AS lanes, list(m) AS counts
    FROM {{ ref('pair_sectors') }} INNER JOIN {{ ref('chunk_lines') }} USING (pair_id)
    GROUP BY block_id, sector_code
),

known AS (
    SELECT sector_code, count(*) OVER () AS n_sectors FROM {{ ref('pair_sectors') }} GROUP BY sector_code
)

SELECT
    block_id,
    list(sector_code) AS block_sectors,
    list(list_transform(range(1, len(sizes) + 1)::INTEGER[], lambda lane: coalesce(ln(
        (value_of(lane, lanes, counts, 0) + {{ smooth_alpha }}) / (sizes[lane] + {{ smooth_alpha }} * n_sectors)
    ), 0))) AS sector_terms
FROM (SELECT DISTINCT pool_id, sector_code FROM {{ ref('chunk_queries') }}) AS asked
INNER JOIN {{ ref('candidate_blocks') }} USING (pool_id)
LEFT JOIN known USING (sector_code)
LEFT JOIN own USING (block_id, sector_code)
GROUP BY block_id
