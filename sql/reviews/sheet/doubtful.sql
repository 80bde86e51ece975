-- The adverts whose review settles the most doubt, which is the number of wrong codes to expect among their copies.
-- The least confident copy stands for each. Postings with nothing to decide from come last, and those that wait in a
-- sample are left to it.
WITH ranked AS (
    SELECT
        arg_min(posting_id, (confidence, posting_id)) AS shown_id,
        if(bool_and(is_advert), count(*), 1) AS copies,
        if(bool_and(is_advert), steady_sum(1 - confidence), 1 - min(confidence)) AS doubt,
        bool_and(is_blank) AS has_nothing
    FROM {{ ref('undecided') }} ANTI JOIN {{ ref('drawn') }} USING (id)
    GROUP BY likeness
    ORDER BY has_nothing ASC, doubt DESC, stable_hash(shown_id::VARCHAR) ASC
    LIMIT {{ size }}
)

SELECT
    row_number() OVER (ORDER BY has_nothing ASC, doubt DESC, stable_hash(shown_id::VARCHAR) ASC) AS place,
    shown_id AS posting_id,
    copies,
    doubt
FROM ranked
