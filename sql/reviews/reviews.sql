-- The codes that people have decided, one for each id. One that is no longer a full code of the classification stands,
-- but is not `is_valid`, which keeps it from being learned.
SELECT
    decided.id,
    coalesce(given.code, decided.decision) AS code,
    given.code IS NOT NULL AS is_valid,
    decided.is_sampled,
    decided.is_copy
FROM {{ ref('in_force') }} AS decided
LEFT JOIN {{ ref('given_codes') }} AS given ON decided.decision = given.spelling
WHERE is_code(decided.decision)
