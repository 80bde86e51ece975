-- How many imputed rows have no probabilities.
SELECT count(*) AS n FROM {{ ref('coded_shares') }}
WHERE is_guess
