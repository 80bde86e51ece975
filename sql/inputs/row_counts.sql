-- One row: how many of the source's rows have an id, and whether any has none or repeats one. Blank lines do not count.
WITH nameless AS (
    SELECT count(*) AS rows_without_id
    FROM {{ ref('numbered_rows') }}
    WHERE id IS NULL AND concat(
            nullif(group_code, 'all'), code, sector_code, parent_code, source_name, first_seen
            {% for n in range(1, covariates + 1) %}, covariate_{{ n }}{% endfor %}
            {% for n in range(1, texts + 1) %}, text_{{ n }}{% endfor %}
        ) <> ''
),

named AS (
    SELECT count(id) AS n_rows, count(*) > least(count(id), coalesce(max(posting_id), 0)) AS has_spare_rows
    FROM {{ ref('numbered_rows') }}
)

SELECT * FROM named CROSS JOIN nameless
