-- Every candidate's score, in its parts.
SELECT *
FROM (
    SELECT
        posting_id,
        {% for part in ['pair', 'prior', 'similarity', 'sector_term'] %}
        unnest([{% for lane in range(lanes) %}{{ part | safe }}_{{ lane }}, {% endfor %}]) AS {{ part | safe }},
        {% endfor %}
    FROM {{ ref('block_scores') }}
) AS spread
WHERE pair > 0
