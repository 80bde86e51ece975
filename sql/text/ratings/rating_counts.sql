-- How many rows of ratings are incomplete, and how many repeat another.
SELECT
    count(*) FILTER (unit IS NULL OR rater IS NULL OR value IS NULL) AS n_incomplete,
    count(*) - n_incomplete - (SELECT count(*) FROM {{ ref('ratings') }}) AS n_repeats
FROM {{ ref('rating_rows') }}
