-- The method's scores of the allowed codes or, where it has scored none of them, their counts in the posting's group.
-- Without `allowed_codes`, all are allowed.
WITH scored AS (
    SELECT posting_id, code, score AS log_odds, method
    FROM {{ ref('scores') }}
    {% if allowed_codes %}
    SEMI JOIN {{ ref('allowed_codes') }} USING (posting_id, code)
    {% endif %}
)

SELECT * FROM scored
UNION ALL
SELECT posting_id, code, ln(greatest(candidates.n, 1)) AS log_odds, 'frequency' AS method
FROM {{ ref('to_code') }}
INNER JOIN {{ ref('candidates') }} AS candidates USING (group_code)
{% if allowed_codes %}
SEMI JOIN {{ ref('allowed_codes') }} USING (posting_id, code)
{% endif %}
ANTI JOIN scored USING (posting_id)
