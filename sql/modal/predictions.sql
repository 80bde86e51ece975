-- Each posting's code: the one that a model decided, or else the fallback.
SELECT posting_id, code, confidence, method FROM {{ ref('decided') }}
UNION ALL
SELECT posting_id, code, confidence, method
FROM {{ ref('modal_predictions') }} ANTI JOIN {{ ref('decided') }} USING (posting_id)
