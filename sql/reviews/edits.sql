-- The codes that someone has changed in a result table, as written decisions. A given code is known by its source, and
-- an imputed one by its seal or, in format 1, by its probabilities.
WITH result AS NOT MATERIALIZED (SELECT *, input_hash = sealed(input_hash, code) AS is_intact FROM {{ ref('coded') }})

SELECT
    result.id,
    coalesce(result.code, 'cannot tell') AS cell,
    NULL::BIGINT AS row_number,
    NULL::VARCHAR AS suggestion
FROM result
LEFT JOIN {{ ref('postings') }} AS postings ON result.id = postings.id
LEFT JOIN {{ ref('unweighed') }} AS unweighed ON result.id = unweighed.id
ANTI JOIN {{ ref('history') }} AS history
    ON result.id = history.id AND coalesce(result.code, 'cannot tell') = history.decision
WHERE CASE
        WHEN result.method = 'reviewed' THEN TRUE
        WHEN result.method = 'given' OR result.input_hash IS NULL
            THEN
                coalesce(result.given_code, postings.code) IS NOT NULL
                AND coalesce(result.code, '') NOT IN (coalesce(result.given_code, ' '), coalesce(postings.code, ' '))
        WHEN {{ is_sealed }} THEN NOT result.is_intact
        ELSE unweighed.is_edited OR (result.method = 'no_match' AND result.code IS NOT NULL)
    END
