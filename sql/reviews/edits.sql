-- The codes that someone has changed in a result table, as written decisions. A given code is known by its source, and
-- any other by its seal. A reviewed row has nothing but its seal for a hash. Format 1 has only probabilities to go by.
WITH result AS NOT MATERIALIZED (SELECT *, input_hash = sealed(input_hash, code) AS is_intact FROM {{ ref('coded') }})

SELECT
    result.id,
    coalesce(result.code, 'cannot tell') AS cell,
    NULL::BIGINT AS row_number,
    NULL::VARCHAR AS suggestion
FROM result
LEFT JOIN {{ ref('postings') }} AS postings ON result.id = postings.id
LEFT JOIN {{ ref('unweighed') }} AS unweighed ON result.id = unweighed.id
ANTI JOIN {{ ref('in_force') }} AS decided
    ON result.id = decided.id AND coalesce(result.code, 'cannot tell') = decided.decision
WHERE CASE
        WHEN result.method = 'reviewed' AND result.input_hash IS NULL
            THEN
                (result.id, coalesce(result.code, '')) NOT IN (
                    SELECT (history.id, history.decision) FROM {{ ref('history') }} AS history
                )
        WHEN result.method = 'reviewed' THEN NOT (result.is_intact AND result.input_hash < 65536)
        WHEN result.method = 'given' OR result.input_hash IS NULL
            THEN
                coalesce(result.given_code, postings.code) IS NOT NULL
                AND coalesce(result.code, '') NOT IN (coalesce(result.given_code, ' '), coalesce(postings.code, ' '))
        WHEN {{ is_sealed }} THEN NOT result.is_intact
        ELSE unweighed.is_edited OR (result.method = 'no_match' AND result.code IS NOT NULL)
    END
