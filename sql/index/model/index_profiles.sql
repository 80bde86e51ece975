-- Each code's profile: the mean of its entries, as a vector of length 1 over their words. So a code gains nothing by
-- having many entries.
WITH sized AS (
    SELECT entry_id, code_id, word_id, size FROM {{ ref('index_entries') }}
    INNER JOIN {{ ref('index_words') }} USING (word_id)
),

summed AS (
    SELECT code_id, word_id, steady_sum(size / length) AS total
    FROM sized
    INNER JOIN (SELECT entry_id, sqrt(wide_sum(size * size)) AS length FROM sized GROUP BY entry_id) AS lengths
        USING (entry_id)
    GROUP BY code_id, word_id
)

SELECT code_id, word_id, total / length AS part
FROM summed
INNER JOIN (SELECT code_id, sqrt(count_sum(total * total)) AS length FROM summed GROUP BY code_id) AS lengths
    USING (code_id)
