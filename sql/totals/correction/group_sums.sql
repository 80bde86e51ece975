-- The `probability_sums` of all the open postings, by group and code.
-- In `copied`, a posting counts for itself and for the copies that err with it.
SELECT
    group_code,
    code,
    sum(sums.summed)::DOUBLE AS summed,
    sum(sums.squared)::DOUBLE AS squared,
    sum(sums.summed)::DOUBLE + togetherness * sum(of_others)::DOUBLE AS copied,
    sum(sums.squared)::DOUBLE + togetherness * sum(of_others_squared)::DOUBLE AS copied_squared
FROM {{ ref('probability_sums') }} AS sums CROSS JOIN {{ ref('togetherness') }}
GROUP BY group_code, code, togetherness
