-- The answers of the splits that were asked for.
SELECT * FROM {{ ref('all_outcomes') }}
WHERE split <> ''
