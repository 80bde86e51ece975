-- One row for each posting: those that came with a code, those coded now, and those kept from an earlier run.
SELECT
    postings.posting_id,
    postings.id,
    postings.code,
    1e0 AS confidence,
    if(reviews.id IS NULL, 'given', 'reviewed') AS method,
    NULL::VARCHAR AS runner_up,
    NULL::DOUBLE AS runner_up_confidence,
    {{ run_id }} AS run_id,
    NULL::VARCHAR AS model_id,
    NULL::UBIGINT AS input_hash
FROM {{ ref('postings') }} AS postings
LEFT JOIN {{ ref('reviews') }} AS reviews ON postings.id = reviews.id
WHERE postings.code IS NOT NULL
UNION ALL BY NAME
SELECT predictions.*, to_code.id, {{ run_id }} AS run_id, {{ model_id }} AS model_id, digests.input_hash
FROM {{ ref('predictions') }} AS predictions
INNER JOIN {{ ref('to_code') }} AS to_code ON predictions.posting_id = to_code.posting_id
INNER JOIN {{ ref('posting_hashes') }} AS digests ON predictions.posting_id = digests.posting_id
UNION ALL BY NAME
SELECT * FROM {{ ref('kept') }}
