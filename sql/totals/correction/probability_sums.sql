-- The open postings' probabilities, summed by group and code: as they are, squared, and each times its other copies.
SELECT
    postings.group_code,
    likely.code,
    partial_sum(likely.probability) AS summed,
    partial_sum(likely.probability * likely.probability) AS squared,
    partial_sum(postings.n_others * likely.probability) AS of_others,
    partial_sum(postings.n_others * likely.probability * likely.probability) AS of_others_squared
FROM {{ ref('likely_codes') }} AS likely
INNER JOIN {{ ref('open_postings') }} AS postings ON likely.posting_id = postings.posting_id
GROUP BY ALL
