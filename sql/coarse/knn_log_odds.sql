-- The neighbours' votes for the allowed codes.
SELECT posting_id, code, ln(greatest(weight, 1)) AS log_odds, if(is_global, 'knn_global', 'knn') AS method
FROM {{ ref('knn_totals') }} SEMI JOIN {{ ref('allowed_codes') }} USING (posting_id, code)
