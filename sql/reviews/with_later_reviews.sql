-- A result's rows, with the codes that were decided after its run.
SELECT
    coded.* REPLACE (
        coalesce(later.code, coded.code) AS code,
        if(later.id IS NULL, coded.method, 'reviewed') AS method,
        if(later.id IS NULL, coded.confidence, 1) AS confidence
    )
FROM {{ ref('coded') }} AS coded LEFT JOIN {{ ref('later') }} AS later ON coded.id = later.id
