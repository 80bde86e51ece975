-- Typed titles as postings of which nothing else is known.
SELECT
    generate_subscripts(titles, 1)::INTEGER AS posting_id,
    posting_id::VARCHAR AS id,
    if({{ has_group }}, NULL, 'all') AS group_code,
    NULL::VARCHAR AS parent_code,
    '' AS sector_code,
    NULL::VARCHAR AS source_name,
    NULL::VARCHAR AS given_code,
    NULL::DATE AS first_seen,
    NULL::DATE AS last_seen,
    []::INTEGER[] AS skill_ids,
    {% for n in range(1, covariates + 1) %}
    NULL::VARCHAR AS covariate_{{ n }},
    {% endfor %}
    {% for n in range(1, texts + 1) %}
    {{ 'nullif(trim(unnest(titles)), \'\')' | safe if n == title else none }}::VARCHAR AS text_{{ n }},
    {% endfor %}
FROM (SELECT {{ titles }}::VARCHAR[] AS titles) AS typed
