-- The postings, with some evidence kept on only a share of the labelled ones, drawn by id.
SELECT
    * REPLACE (
        {% for name, share in shares.items() %}
        if(code IS NULL OR stable_hash(id) % 100 < {{ 100 * share }}, {{ name | identifier }}, NULL)
            AS {{ name | identifier }},
        {% endfor %}
    )
FROM {{ ref('postings') }}
