-- The share of the period's open postings that are in a month, or a run, with no given code at all.
SELECT ratio_of(sum(n_open) FILTER (n_given IS NULL), sum(n_open)) AS unchecked_share
FROM (
    SELECT sum(n) FILTER (kind = 'open' AND is_inside) AS n_open, sum(n) FILTER (kind = 'given') AS n_given
    FROM {{ ref('row_counts') }} INNER JOIN {{ ref('cells') }} USING (cell_id)
    GROUP BY period
) AS months
