-- The terms that weigh most for a yes and for a no, by their mean weight in the ensemble.
SELECT
    {{ columns }}[field + 1] AS "column",
    term,
    list_sum(weights)::DOUBLE / len(weights) / 1e6 AS weight,
    df AS adverts
FROM {{ ref('terms') }}
QUALIFY row_number() OVER (PARTITION BY weight > 0 ORDER BY abs(weight) DESC, field ASC, term ASC) <= {{ n_terms }}
ORDER BY weight DESC, field ASC, term ASC
