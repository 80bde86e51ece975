-- Whether every value of a text column ends in ".0", as pandas writes whole numbers with gaps.
SELECT NOT EXISTS (
    SELECT 1 FROM (
        SELECT 1 FROM {{ ref('source') }}
        WHERE NOT regexp_full_match({{ value }}, '\s*(-?\d+[.,]0|NA|Unclassifiable)?\s*')
        LIMIT 1  -- noqa: AM09
    ) AS others
) AS all_floats
