-- What decides which labelled postings are learned and held out. Short copies differ if their sector or covariates do.
SELECT
    keyed.posting_id,
    codes.code_id,
    if({{ has_group }}, keyed.group_code, NULL) AS group_code,
    keyed.parent_code,
    keyed.first_seen,
    keyed.copy_key,
    keyed.is_short,
    keyed.id,
    stable_hash(nullif(concat(
        {% for n in range(1, texts + 1) %}if(is_long_text(text_{{ n }}), text_{{ n }}, ''), {% endfor %}''
    ), '')) AS text_draw,
    if(is_short, hash(sector_code{% for n in range(1, covariates + 1) %}, covariate_{{ n }}{% endfor %}), 0) AS variant
FROM {{ ref('keyed') }} AS keyed
INNER JOIN {{ ref('blend_codes') }} AS codes ON keyed.code = codes.code
