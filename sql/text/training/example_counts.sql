-- What there is to learn from.
SELECT
    count(*) AS n_examples,
    count(*) FILTER (label) AS n_positive,
    (SELECT count(*) FROM {{ ref('copies') }} WHERE stratum) AS n_distinct_yes,
    (SELECT count(*) FROM {{ ref('copies') }} WHERE NOT stratum) AS n_distinct_no
FROM {{ ref('examples') }}
