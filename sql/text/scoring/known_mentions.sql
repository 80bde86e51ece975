-- Each use of one of the model's terms.
SELECT mentions.advert, mentions.field, mentions.stretch, weights.term_id
FROM {{ ref('mentions') }} AS mentions
INNER JOIN {{ ref('weights') }} AS weights ON mentions.term_key = weights.term_key
