-- The source's rows, with a missing code or group as NULL. An unknown sector is '', which matches itself.
-- A spreadsheet's row of totals is no posting, and neither is a header in other letters.
SELECT
    if(id >= 'A' AND lower(id) IN ('total', 'totals', 'totale', 'grand total', lower({{ id_name }})), NULL, id) AS id,
    CASE
        WHEN NOT {{ has_group }} THEN 'all'
        WHEN NOT list_contains({{ sentinels }}::VARCHAR[], group_code) THEN unless_missing(group_code)
    END AS group_code,
    unless_missing(code) AS code,
    coalesce(sector_code, '') AS sector_code,
    nullif(unless_missing(parent_code), 'Unclassifiable') AS parent_code,
    source_name,
    {% if is_day %}
    try_cast(date_text AS DATE) AS date_text,
    {% else %}
    coalesce(date_text::VARCHAR, date_year || '-' || date_month || coalesce('-' || date_day, '')) AS date_text,
    {% endif %}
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
    {% for n in range(1, carried | default(0) + 1) %}
    carried_{{ n }},
    {% endfor %}
FROM {{ ref('picked_postings') }}
