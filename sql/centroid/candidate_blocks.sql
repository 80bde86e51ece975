-- Each block's candidates, as lists in the order of their lanes.
SELECT
    group_id AS pool_id,
    block_id,
    list(pair_id ORDER BY lane) AS pair_ids,
    list({{ prior_weight }} * ln(n_c) ORDER BY lane) AS priors,
    list(n_c ORDER BY lane) AS sizes,
    list(total ORDER BY lane) AS totals,
    list(floor_value ORDER BY lane) AS floors
FROM {{ ref('candidate_totals') }}
GROUP BY group_id, block_id
