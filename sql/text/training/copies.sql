-- Each set of copies. For stratifying, it counts as positive if most of its adverts are.
SELECT copy_id, (2 * count(*) FILTER (label) >= count(*)) AS stratum
FROM {{ ref('examples') }}
GROUP BY copy_id
