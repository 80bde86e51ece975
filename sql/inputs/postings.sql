-- The canonical table, which every method reads: one row for each posting, with a reviewed code in place of any other.
-- Evidence that has `shares` is kept on only that share of the labelled postings, drawn apart from the folds.
{% if shares %}
SELECT
    * REPLACE (
        {% for name, share in shares.items() %}
        if(
            code IS NULL OR stable_hash(id || ':evidence') % 100 < {{ (100 * share) | round(9) }},
            {{ name | identifier }},
            NULL
        ) AS {{ name | identifier }},
        {% endfor %}
    )
{% else %}
SELECT *
{% endif %}
{% if has_reviews %}
FROM (
    SELECT
        merged.* REPLACE (
            coalesce(reviews.code, merged.code) AS code,
            coalesce(merged.given_code, if(reviews.id IS NULL, NULL, merged.code)) AS given_code
        )
    FROM {{ ref('merged') }} AS merged
    LEFT JOIN {{ ref('reviews') }} AS reviews ON merged.id = reviews.id
) AS reviewed
{% else %}
FROM {{ ref('merged') }}
{% endif %}
