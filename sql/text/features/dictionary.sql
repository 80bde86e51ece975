-- A number from 1 for each word of `source`.
SELECT word, (row_number() OVER (ORDER BY word))::INTEGER AS word_id
FROM (SELECT DISTINCT word FROM {{ ref('source') }}) AS words
