-- What a posting's labelled copies say for each code: its share of them, with one more in the denominator, and the ln
-- of one more than their number. A held-out posting is not its own copy.
WITH counts AS (
    SELECT
        queries.posting_id,
        copies.code_id,
        copies.n_copies - (copies.code_id IS NOT DISTINCT FROM queries.true_id)::INTEGER AS n
    FROM {{ ref('queries') }} AS queries
    INNER JOIN {{ ref('blend_copies') }} AS copies ON queries.copy_key = copies.copy_key
)

SELECT posting_id, code_id, n / (sum(n) OVER (PARTITION BY posting_id) + 1) AS copy_share, ln(1 + n) AS copy_count
FROM counts
WHERE n > 0
