-- Noise is a word that titles have and their nearest entries lack, as "senior", a town or "m/f". Its `trust` is the
-- root of how well those entries match it on average, over 0.7, and is drawn toward 1 by three titles.
WITH best AS (
    SELECT text_id, arg_max(entry_id, (nearness, -entry_id)) AS entry_id FROM {{ ref('near_entries') }} GROUP BY text_id
),

matched AS (
    SELECT text_id, asked_id, max(likeness) AS likeness
    FROM best
    INNER JOIN {{ ref('index_entries') }} USING (entry_id)
    INNER JOIN {{ ref('weighted_words') }} USING (text_id)
    INNER JOIN {{ ref('word_matches') }} USING (asked_id, word_id)
    GROUP BY text_id, asked_id
)

SELECT word, sqrt((steady_sum(coalesce(likeness, 0)) + 3) / (count(*) + 3) / 0.7) AS trust
FROM {{ ref('weighted_words') }}
SEMI JOIN best USING (text_id)
INNER JOIN {{ ref('asked_words') }} USING (asked_id)
LEFT JOIN matched USING (text_id, asked_id)
GROUP BY word
HAVING trust < 1
