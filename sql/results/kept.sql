-- The earlier rows that an incremental run keeps: their posting is still unlabelled, and has not changed.
-- The hashes of format 1 are not sealed.
WITH seals AS (
    SELECT code, sealed(0::UBIGINT, code) AS seal FROM (SELECT DISTINCT code FROM {{ ref('previous') }}) AS codes
)

SELECT to_code.posting_id, previous.*
FROM {{ ref('previous') }} AS previous
INNER JOIN seals ON previous.code IS NOT DISTINCT FROM seals.code
INNER JOIN {{ ref('to_code') }} AS to_code ON previous.id = to_code.id
INNER JOIN {{ ref('posting_hashes') }} AS digests
    ON to_code.posting_id = digests.posting_id
WHERE {{ keeps }} AND previous.input_hash IN (digests.input_hash, with_seal(digests.input_hash, seals.seal))
