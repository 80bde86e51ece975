-- The index's words. `weight` goes by the rarity of a word's first five letters, which its forms share, and `size` is
-- the length of its vector of runs.
WITH stems AS (
    SELECT left(word, 5) AS stem, rarity_of(count(DISTINCT code_id), any_value(n_codes)) ** 0.6 AS weight
    FROM {{ ref('word_codes') }}
    GROUP BY stem
),

sizes AS (
    SELECT word_id, sqrt(steady_sum(rarity * rarity)) AS size
    FROM (SELECT unnest(word_ids) AS word_id, rarity FROM {{ ref('index_runs') }}) AS runs
    GROUP BY word_id
)

SELECT word_id, word, weight, size
FROM (SELECT DISTINCT word_id, word FROM {{ ref('word_codes') }}) AS words
INNER JOIN stems ON left(word, 5) = stem
INNER JOIN sizes USING (word_id)
