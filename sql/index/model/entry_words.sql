-- The words of each entry. Titles of one code that have the same words are one entry.
SELECT entry_id, code_id, unnest(words) AS word
FROM (
    SELECT row_number() OVER (ORDER BY code_id, words)::INTEGER AS entry_id, *
    FROM (
        SELECT DISTINCT code_id, title_words(title) AS words
        FROM {{ ref('entries') }} INNER JOIN {{ ref('blend_codes') }} USING (code)
    ) AS worded
) AS numbered
