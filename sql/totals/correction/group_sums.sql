-- The imputed postings' probabilities, summed by group and code: as they are, squared, and each times its copies.
SELECT
    postings.group_code,
    likely.code,
    steady_sum(likely.probability) AS summed,
    steady_sum(likely.probability * likely.probability) AS squared,
    steady_sum(postings.n_copies * likely.probability) AS copied,
    steady_sum(postings.n_copies * likely.probability * likely.probability) AS copied_squared
FROM {{ ref('likely_codes') }} AS likely
INNER JOIN {{ ref('open_postings') }} AS postings ON likely.posting_id = postings.posting_id
GROUP BY ALL
