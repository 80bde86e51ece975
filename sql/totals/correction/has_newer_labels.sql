-- Whether the run's own labels serve most of the imputed postings, and are not just those that the model learned.
SELECT
    avg(coalesce(served.is_own, FALSE)::INTEGER) > 0.5 AND EXISTS (
        SELECT group_code, source_name, code, n FROM {{ ref('own_labels') }}
        EXCEPT
        SELECT group_code, source_name, code, n FROM {{ ref('learned') }}
    ) AS has_newer_labels
FROM {{ ref('to_code') }} AS to_code
LEFT JOIN (SELECT DISTINCT group_code, is_own FROM {{ ref('own_labels') }}) AS served
    ON to_code.group_code IS NOT DISTINCT FROM served.group_code
