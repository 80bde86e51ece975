-- The terms with most information gain in each text column, and their IDF, from the split's learning adverts alone.
-- The gain is the mutual information of the label and the term's presence. IDF is smoothed as in scikit-learn.
WITH learning AS (
    SELECT advert, label FROM {{ ref('split') }}
    WHERE NOT held_out
),

totals AS (
    SELECT count(*) AS n, count(*) FILTER (label) AS n_positive FROM learning
),

terms AS (
    SELECT counts.field, counts.term_id, count(*) AS df, sum(learning.label::INTEGER)::BIGINT AS df_positive
    FROM {{ ref('term_counts') }} AS counts
    INNER JOIN learning ON counts.advert = learning.advert
    GROUP BY counts.field, counts.term_id
),

selected AS (
    SELECT
        field,
        term_id,
        df,
        ln((1 + n) / (1 + df)) + 1 AS idf,
        round((
            total_entropy(n_positive, n) - total_entropy(df_positive, df)
            - total_entropy(n_positive - df_positive, n - df)
        ) / n, 12) AS gain
    FROM terms CROSS JOIN totals
    QUALIFY
        coalesce(row_number() OVER (PARTITION BY field ORDER BY gain DESC, term_id ASC) <= {{ caps }}[field + 1], TRUE)
)

SELECT *, (row_number() OVER (ORDER BY term_id) - 1)::INTEGER AS feature
FROM selected
