-- The candidates on which the first weights are fitted, for the postings without a labelled copy: code 0, the six best
-- under the starting weights, the true code, and about four that each stand for as many of the rest. A true code that
-- is no candidate counts as code 0. If it is among the six, they are the posting's contenders.
WITH ranked AS (
    SELECT
        posting_id,
        scores.code_id,
        scores.code_id = if(bool_or(scores.code_id = queries.true_id) OVER posting, queries.true_id, 0) AS is_true,
        row_number() OVER (posting ORDER BY scores.code_id > 0 ASC, scores.score DESC, scores.code_id ASC) - 1 AS place,
        greatest((count(*) OVER posting - 7) // 4, 1) AS stride,
        queries.draw // 1000000 AS draw
    FROM {{ ref('first_scores') }} AS scores
    INNER JOIN {{ ref('chunk_queries') }} AS queries USING (posting_id)
    WHERE queries.copy_key IS NULL
    WINDOW posting AS (PARTITION BY posting_id)
)

SELECT
    posting_id,
    code_id,
    is_true,
    if(place <= 6 OR is_true, 1, stride) AS stands_for,
    place BETWEEN 1 AND 6 AND bool_or(is_true AND place BETWEEN 1 AND 6) OVER (PARTITION BY posting_id) AS is_contender
FROM ranked
WHERE place <= 6 OR is_true OR (place + draw) % stride = 0
