-- How many of a pair's postings are in each sector. It is empty if the sector term is off.
SELECT pairs.pair_id, labelled.sector_code, count(*)::INTEGER AS m
FROM {{ ref('labelled') }} AS labelled
INNER JOIN {{ ref('pairs') }} AS pairs USING (group_code, code)
WHERE {{ sector_column }} IS DISTINCT FROM 'none'
GROUP BY ALL
