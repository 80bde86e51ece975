-- The centroid coder's scores of the allowed codes.
SELECT posting_id, code, score AS log_odds, 'centroid' AS method
FROM {{ ref('code_scores') }} SEMI JOIN {{ ref('allowed_codes') }} USING (posting_id, code)
