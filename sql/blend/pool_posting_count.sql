-- How many postings a model holds as neighbours.
SELECT count(DISTINCT id) AS n FROM {{ ref('blend_pool') }}
