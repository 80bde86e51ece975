-- The earlier rows that an incremental run keeps: their posting is still unlabelled, and has not changed.
-- The hashes of format 1 are not sealed.
SELECT to_code.posting_id, previous.*
FROM {{ ref('previous') }} AS previous
INNER JOIN {{ ref('to_code') }} AS to_code ON previous.id = to_code.id
INNER JOIN {{ ref('posting_hashes') }} AS digests
    ON to_code.posting_id = digests.posting_id
WHERE {{ keeps }} AND previous.input_hash IN (digests.input_hash, sealed(digests.input_hash, previous.code))
