-- The totals under the user's names. No interval reaches below the postings that are certain.
SELECT
    {% for column in breakdown %}
    totals.by_{{ loop.index }} AS {{ column.name | identifier }},
    {% endfor %}
    totals.code AS {{ target | identifier }},
    totals.counted,
    totals.total,
    greatest(totals.total - totals.margin, totals.certain) AS lower,
    totals.total + totals.margin AS upper
FROM {{ ref('code_totals') }} AS totals
WHERE totals.total > 0 OR totals.counted > 0
ORDER BY ALL
