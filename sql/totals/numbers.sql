-- A result or its probabilities, with a column as numbers. A spreadsheet may have saved them with a decimal comma.
SELECT * REPLACE (
    CASE
        WHEN try_cast(replace({{ name | identifier }}::VARCHAR, ',', '.') AS DOUBLE) BETWEEN 0 AND 1.000001
            THEN replace({{ name | identifier }}::VARCHAR, ',', '.')::DOUBLE
        WHEN unless_missing(as_text({{ name | identifier }})) IS NOT NULL
            THEN error(format(
                'sqlcoder: the {} of posting {} is "{}", which is no number from 0 to 1.',
                {{ name }}, id, {{ name | identifier }}::VARCHAR
            ))
    END AS {{ name | identifier }}
)
FROM {{ ref('source') }}
