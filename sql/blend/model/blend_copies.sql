-- How many labelled copies of each advert have each code. A model of counts only has none.
SELECT copy_key, code_id, count(*)::INTEGER AS n_copies
FROM {{ ref('drawn') }}
WHERE copy_key IS NOT NULL AND NOT {{ counts_only }}
GROUP BY copy_key, code_id
