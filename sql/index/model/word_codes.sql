-- The codes that have each word, and how many codes the index has.
SELECT
    dense_rank() OVER (ORDER BY word)::INTEGER AS word_id,
    word,
    code_id,
    (SELECT count(DISTINCT code_id) FROM {{ ref('entry_words') }}) AS n_codes
FROM {{ ref('entry_words') }}
GROUP BY word, code_id
