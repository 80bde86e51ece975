-- What the raters made of each unit. Most and some are a yes, and none is a no.
-- An answer needs two raters, and more than any other answer has. Until three have rated, one more can settle it.
WITH votes AS (
    SELECT
        unit,
        count(*) AS n_ratings,
        count(*) FILTER (rating_rank(value) > 0) AS n_yes,
        count(*) FILTER (rating_rank(value) = 0) AS n_no,
        count(*) FILTER (is_undecided(value)) AS n_undecided,
        string_agg(rater, ', ' ORDER BY turn) AS rated_by
    FROM {{ ref('ratings') }}
    GROUP BY unit
)

SELECT
    units.unit,
    coalesce(votes.n_ratings, 0) AS n_ratings,
    votes.rated_by,
    CASE
        WHEN n_yes > greatest(1, n_no, n_undecided) THEN 'yes'
        WHEN n_no > greatest(1, n_yes, n_undecided) THEN 'no'
        WHEN n_undecided >= 2 OR votes.n_ratings >= 3 THEN 'unclear'
        ELSE 'needs a rater'
    END AS outcome
FROM (SELECT DISTINCT unit FROM {{ ref('rating_rows') }} WHERE unit IS NOT NULL) AS units
LEFT JOIN votes ON units.unit = votes.unit
