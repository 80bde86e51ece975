-- The codes that a decision may be: the classification's full codes, or else those in use. If none is in use, any is.
SELECT DISTINCT spelling, code
FROM {{ ref('given_codes') }}
WHERE
    code IS NOT NULL AND (
        {{ has_classification }} OR n > 0 OR is_learned
        OR spelling IN (SELECT history.decision FROM {{ ref('history') }} AS history)
        {% if indexed | default(none) %}
        OR code IN (SELECT indexed.code FROM {{ ref('indexed') }} AS indexed)
        {% endif %}
        OR NOT EXISTS (
            SELECT 1 FROM {{ ref('given_codes') }} AS given
            WHERE given.code IS NOT NULL AND (given.n > 0 OR given.is_learned)
        )
    )
    AND NOT looks_like_date(spelling) AND NOT looks_like_float(spelling)
