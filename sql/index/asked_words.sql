-- The texts' distinct words. `size` is the length of a word's vector of runs, in which an unknown run is the rarest.
WITH words AS (SELECT DISTINCT unnest(words) AS word FROM {{ ref('texts') }})

SELECT
    row_number() OVER (ORDER BY word)::INTEGER AS asked_id,
    word,
    sqrt(steady_sum(coalesce(rarity, (SELECT max(known.rarity) FROM {{ ref('index_runs') }} AS known), 1) ** 2)) AS size
FROM (SELECT word, unnest(letter_runs(word)) AS run FROM words) AS runs
LEFT JOIN (SELECT run, rarity FROM {{ ref('index_runs') }}) AS indexed USING (run)
GROUP BY word
