-- The counts of the allowed codes in the posting's group, where no model has weighed any of them.
{% if is_fallback %}
SELECT * FROM {{ ref('log_odds') }}
UNION ALL
{% endif %}
SELECT posting_id, code, ln(greatest(candidates.n, 1)) AS log_odds, 'frequency' AS method
FROM {{ ref('allowed_codes') }}
INNER JOIN {{ ref('candidates') }} AS candidates USING (group_code, code)
{% if is_fallback %}
ANTI JOIN {{ ref('log_odds') }} AS weighed USING (posting_id)
{% endif %}
