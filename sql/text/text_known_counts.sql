-- How often each text uses each of the model's terms.
SELECT mentions.advert, mentions.field, weights.term_id, count(*) AS n
FROM {{ ref('text_mentions') }} AS mentions
INNER JOIN {{ ref('text_weights') }} AS weights ON mentions.term_key = weights.term_key
GROUP BY ALL
