-- Each run of letters, with its words and its rarity among the codes. One that very many words have says little,
-- and would make matching slow, so it has no words and no weight.
SELECT
    run,
    if(count(DISTINCT word_id) <= {{ most_words }}, list(DISTINCT word_id ORDER BY word_id), []) AS word_ids,
    if(len(word_ids) > 0, rarity_of(count(DISTINCT code_id), any_value(n_codes)), 0) AS rarity
FROM {{ ref('word_codes') }}
INNER JOIN (
    SELECT word_id, unnest(letter_runs(word)) AS run FROM (SELECT DISTINCT word_id, word FROM {{ ref('word_codes') }})
) AS runs USING (word_id)
GROUP BY run
