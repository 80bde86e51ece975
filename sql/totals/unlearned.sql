-- The codes that reviewers found after the run, and that its model could not give. `most` is the largest share of
-- the imputed postings that each may have: the upper 95% bound of its share among those reviews.
WITH learned AS (SELECT cuts.cut_code FROM {{ ref('correction') }} INNER JOIN {{ ref('cuts') }} AS cuts USING (code)),

found AS (
    SELECT cuts.cut_code, count(*) AS n, sum(count(*)) OVER () AS n_reviews
    FROM {{ ref('later_reviews') }} INNER JOIN {{ ref('cuts') }} AS cuts USING (code)
    GROUP BY cuts.cut_code
)

SELECT cut_code AS code, 1 - wilson_lower(1 - n / n_reviews, n_reviews, 1.96) AS most
FROM found ANTI JOIN learned USING (cut_code)
