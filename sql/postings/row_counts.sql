-- One row: how many of the source's rows have an id, and whether any has none or repeats one.
SELECT
    count(id) AS n_rows,
    (SELECT count(*) FROM {{ ref('postings') }} WHERE id IS NULL AND coalesce(group_code, code) <> 'all')
        AS rows_without_id,
    count(*) > least(count(id), coalesce(max(posting_id), 0)) AS has_spare_rows
FROM {{ ref('postings') }}
