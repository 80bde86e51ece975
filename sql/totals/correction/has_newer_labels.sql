-- Whether the run's own labels serve most of the imputed postings, and are not just those that the model learned.
SELECT
    sum(if(served.is_own, imputed.n, 0)) > 0.5 * sum(imputed.n) AND EXISTS (
        SELECT group_code, source_name, code, n FROM {{ ref('own_labels') }}
        EXCEPT
        SELECT group_code, source_name, code, n FROM {{ ref('learned') }}
    ) AS has_newer_labels
FROM {{ ref('imputed_counts') }} AS imputed
LEFT JOIN (SELECT DISTINCT group_code, is_own FROM {{ ref('own_labels') }}) AS served
    ON imputed.group_code IS NOT DISTINCT FROM served.group_code
