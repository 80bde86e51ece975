-- The length of each text's vector of counts times IDF.
SELECT
    counts.advert,
    counts.field,
    sqrt(sum((counts.n * counts.n)::HUGEINT * weights.idf_squared)::DOUBLE / 1e12) AS length
FROM (SELECT advert, field, term_id, count(*) AS n FROM {{ ref('known_mentions') }} GROUP BY ALL) AS counts
INNER JOIN {{ ref('weights') }} AS weights ON counts.term_id = weights.term_id
GROUP BY counts.advert, counts.field
