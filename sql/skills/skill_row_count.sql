-- How many rows the skills source has.
SELECT coalesce(sum(n_rows), 0) AS n_rows FROM {{ ref('skill_spellings') }}
