-- How blend ranks each posting's codes.
SELECT posting_id, code, probability AS score FROM {{ ref('probabilities') }}
