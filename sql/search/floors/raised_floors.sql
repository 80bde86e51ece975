-- The best words under the highest trial floor that k members reach.
WITH reached AS (
    SELECT posting_id, floor_key
    FROM {{ ref('reaching_lanes') }}
    GROUP BY posting_id, floor_key
    HAVING sum(bit_count(lanes)) >= any_value(n_wanted)
)

SELECT words.* REPLACE (coalesce(raised.floor_key, words.floor_key) AS floor_key)
FROM {{ ref('sized_words') }} AS words
LEFT JOIN (SELECT posting_id, max(floor_key) AS floor_key FROM reached GROUP BY posting_id) AS raised
    ON words.posting_id = raised.posting_id
WHERE words.best_key >> 31 >= coalesce(raised.floor_key, 0) >> 31
