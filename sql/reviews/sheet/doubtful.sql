-- The adverts whose review settles the most doubt. An advert's doubt is the number of wrong codes to expect among its
-- copies, and the least confident copy stands for it. The most doubtful advert of a new kind teaches the model that
-- kind, so half of the others' doubt counts for it too. Postings with nothing to decide from come last, and those that
-- wait in a sample are left to it.
WITH adverts AS MATERIALIZED (
    SELECT
        arg_min(posting_id, (confidence, posting_id)) AS shown_id,
        count(*) AS n,
        if(bool_and(is_advert), count(*), 1) AS copies,
        steady_sum(1 - confidence) AS all_doubt,
        if(bool_and(is_advert), all_doubt, 1 - min(confidence)) AS doubt,
        bool_and(is_blank) AS has_nothing
    FROM {{ ref('undecided') }} ANTI JOIN {{ ref('drawn') }} USING (id)
    GROUP BY likeness
),

teaching AS (
    SELECT
        arg_min(adverts.shown_id, (has_nothing, -doubt, adverts.shown_id)) AS shown_id,
        sum(n) AS n_of_kind,
        count_sum(all_doubt) AS doubt_of_kind
    FROM adverts INNER JOIN {{ ref('new_kinds') }} AS kinds ON adverts.shown_id = kinds.posting_id
    GROUP BY kinds.kind
),

ranked AS (
    SELECT *, round((doubt + coalesce(doubt_of_kind, doubt)) / 2, 8) AS worth, stable_hash(shown_id::VARCHAR) AS draw
    FROM adverts LEFT JOIN teaching USING (shown_id)
    ORDER BY has_nothing ASC, worth DESC, draw ASC
    LIMIT {{ size }}
)

SELECT
    row_number() OVER (ORDER BY has_nothing ASC, worth DESC, draw ASC) AS place,
    shown_id AS posting_id,
    copies,
    doubt,
    coalesce(n_of_kind - copies, 0)::BIGINT AS n_taught
FROM ranked
