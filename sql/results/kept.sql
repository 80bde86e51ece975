-- The earlier rows that an incremental run keeps: their posting is still unlabelled, and has not changed.
SELECT to_code.posting_id, previous.*
FROM {{ ref('previous') }} AS previous
INNER JOIN {{ ref('to_code') }} AS to_code ON previous.id = to_code.id
INNER JOIN {{ ref('posting_hashes') }} AS digests
    ON to_code.posting_id = digests.posting_id AND previous.input_hash = digests.input_hash
WHERE {{ keeps }}
