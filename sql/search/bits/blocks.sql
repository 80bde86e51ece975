-- Each block's words, as lists that line up. `lane_ids` has 64 places for each word.
SELECT
    pool_id,
    block_id,
    list(word_id) AS word_ids,
    list(n_skills::DOUBLE) AS word_sizes,
    flatten(list(list_resize(lane_ids, 64, 0))) AS lane_ids
FROM {{ ref('words') }}
GROUP BY pool_id, block_id
