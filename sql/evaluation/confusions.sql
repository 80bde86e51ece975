-- Each method's ten commonest mistakes.
SELECT
    variant,
    truth,
    code AS predicted,
    count(*) AS n,
    count(*) / sum(count(*)) OVER (PARTITION BY place) AS share_of_errors
FROM {{ ref('outcomes') }}
WHERE code <> truth
GROUP BY place, variant, truth, code
QUALIFY row_number() OVER (PARTITION BY place ORDER BY n DESC, truth ASC, code ASC) <= 10
ORDER BY place ASC, n DESC, truth ASC, code ASC
