-- Each use of one of the model's terms.
SELECT mentions.advert, mentions.field, mentions.stretch, weights.term_id
FROM {{ ref('text_mentions') }} AS mentions
INNER JOIN {{ ref('text_weights') }} AS weights ON mentions.term_key = weights.term_key
