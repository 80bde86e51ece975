-- Each entry as a vector of length 1 over its words. `is_short` marks, for each word, the entries in which it weighs
-- most. Only those are found by that word, which bounds the work for a common one.
WITH lengths AS (
    SELECT entry_id, sqrt(steady_sum(weight * weight)) AS length
    FROM {{ ref('entry_words') }} INNER JOIN {{ ref('index_words') }} USING (word)
    GROUP BY entry_id
)

SELECT
    entry_id,
    code_id,
    word_id,
    words.weight / length AS part,
    row_number() OVER (PARTITION BY word_id ORDER BY length, entry_id) <= {{ most_entries }} AS is_short
FROM {{ ref('entry_words') }} INNER JOIN {{ ref('index_words') }} AS words USING (word)
INNER JOIN lengths USING (entry_id)
