-- How many adverts were scored, how many are positive, and how many gave the model nothing to go on.
SELECT
    count(*) AS n_adverts,
    count(*) FILTER (probability >= {{ threshold }}) AS n_positive,
    count(*) FILTER (NOT has_known_term) AS n_unknown
FROM {{ ref('scores') }}
