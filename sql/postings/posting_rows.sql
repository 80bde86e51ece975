-- The source's rows, with a missing code or group as NULL. An unknown sector is '', which matches itself.
SELECT
    id,
    CASE
        WHEN NOT {{ has_group }} THEN 'all'
        WHEN group_code <> 'NA' AND NOT list_contains({{ sentinels }}::VARCHAR[], group_code) THEN group_code
    END AS group_code,
    nullif(code, 'NA') AS code,
    coalesce(sector_code, '') AS sector_code,
    if(parent_code IN ('NA', 'Unclassifiable'), NULL, parent_code) AS parent_code,
    source_name,
    coalesce(date_text, date_year || '-' || date_month || '-' || date_day) AS date_text,
    {% for n in range(1, covariates + 1) %}
    covariate_{{ n }},
    {% endfor %}
    {% for n in range(1, texts + 1) %}
    CASE
        WHEN length(text_{{ n }}) > {{ max_text }}
            THEN error(
                format('sqlcoder: posting {} has a text of over {:,} characters, the limit.', id, {{ max_text }})
            )
        ELSE text_{{ n }}
    END AS text_{{ n }},
    {% endfor %}
FROM {{ ref('picked_postings') }}
