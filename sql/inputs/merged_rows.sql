-- One row for each posting.
-- Of an id's rows, a labelled one wins, then the latest, then the smaller values. Its date is the first seen.
WITH named AS NOT MATERIALIZED (SELECT * FROM {{ ref('recoded') }} WHERE id IS NOT NULL),

repeated AS (SELECT posting_id FROM named GROUP BY posting_id HAVING count(*) > 1)

SELECT * FROM named ANTI JOIN repeated USING (posting_id)
UNION ALL
SELECT * REPLACE (
    min(first_seen) OVER (PARTITION BY posting_id) AS first_seen,
    max(last_seen) OVER (PARTITION BY posting_id) AS last_seen
)
FROM named SEMI JOIN repeated USING (posting_id)
QUALIFY row_number() OVER (
    PARTITION BY posting_id
    ORDER BY
        code IS NULL, named.first_seen DESC NULLS LAST,
        group_code, code, nullif(sector_code, ''), parent_code, source_name,
        [
            {% for n in range(1, covariates + 1) %}covariate_{{ n }}, {% endfor %}
            {% for n in range(1, texts + 1) %}text_{{ n }}, {% endfor %}''
        ],
        given_code{% for n in range(1, carried | default(0) + 1) %}, carried_{{ n }}{% endfor %}

) = 1
