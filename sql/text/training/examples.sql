-- The labelled adverts that have a word, numbered from 0 as the rows of a matrix.
-- Copies share a `copy_id`: their longest text has the same words, as when an advert is reposted with a new title.
WITH texts AS (
    SELECT
        counts.advert,
        sum(stable_hash(terms.term)::HUGEINT * counts.n) AS content,
        (counts.field = {{ main_field }}) AS is_main,
        counts.field
    FROM {{ ref('term_counts') }} AS counts
    INNER JOIN {{ ref('all_terms') }} AS terms ON counts.term_id = terms.term_id
    GROUP BY counts.advert, counts.field
),

contents AS (
    SELECT advert, arg_max(content, (is_main, field)) AS content
    FROM texts
    GROUP BY advert
)

SELECT
    contents.advert,
    (row_number() OVER (ORDER BY contents.advert) - 1)::INTEGER AS example,
    dense_rank() OVER (ORDER BY contents.content)::INTEGER AS copy_id,
    labels.label
FROM contents
INNER JOIN {{ ref('advert_index') }} AS adverts ON contents.advert = adverts.advert
INNER JOIN {{ ref('labels') }} AS labels ON adverts.id = labels.id
