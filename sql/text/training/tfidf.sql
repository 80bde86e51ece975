-- The split's feature matrix: count times IDF, scaled to length 1 within each text column.
WITH weighted AS MATERIALIZED (
    SELECT split.example, counts.field, vocabulary.feature, counts.n, vocabulary.idf
    FROM {{ ref('term_counts') }} AS counts
    INNER JOIN {{ ref('split') }} AS split ON counts.advert = split.advert
    INNER JOIN {{ ref('vocabulary') }} AS vocabulary ON counts.term_id = vocabulary.term_id
),

lengths AS (
    SELECT example, field, sqrt(sum(n::HUGEINT * n * to_units(idf * idf))::DOUBLE / 1e12) AS length
    FROM weighted
    GROUP BY example, field
)

SELECT weighted.example, weighted.feature, weighted.n * weighted.idf / lengths.length AS tfidf
FROM weighted
INNER JOIN lengths ON weighted.example = lengths.example AND weighted.field = lengths.field
