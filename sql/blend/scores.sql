-- How blend ranks each posting's codes.
SELECT posting_id, code, ln(greatest(probability, 1e-300)) AS score, 'blend' AS method FROM {{ ref('probabilities') }}
