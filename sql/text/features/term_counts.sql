-- How often each labelled advert uses each term.
SELECT mentions.advert, terms.field, terms.term_id, count(*)::INTEGER AS n
FROM {{ ref('mentions') }} AS mentions
INNER JOIN {{ ref('all_terms') }} AS terms ON mentions.term_key = terms.term_key
GROUP BY ALL
