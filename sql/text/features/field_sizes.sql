-- The mean number of words in each text column, over the adverts that have any there.
SELECT field, count(*) / count(DISTINCT advert) AS mean_words
FROM {{ ref('word_sequence') }}
GROUP BY field
ORDER BY field
