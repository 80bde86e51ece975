-- Three higher floors to try. With a large k, a word holds several neighbours, so the k-th best word is a low floor.
SELECT words.* REPLACE (trials.best_key AS floor_key)
FROM {{ ref('sized_words') }} AS words
INNER JOIN (
    SELECT posting_id, best_key FROM {{ ref('sized_words') }}
    WHERE word_rank IN (n_wanted // 8 + 1, n_wanted // 3, n_wanted * 2 // 3)
) AS trials ON words.posting_id = trials.posting_id AND words.best_key >> 31 >= trials.best_key >> 31
