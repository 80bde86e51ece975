-- Values in the code column that are no codes: words among numeric codes, or values that the classification lacks.
WITH codes AS (
    SELECT code, count(*) AS n, regexp_full_match(code, '\pL{0,3}[\d.\-_/]+\pL?') AS is_numeric
    FROM {{ ref('labelled') }}
    GROUP BY code
)

SELECT
    code,
    n,
    CASE
        WHEN NOT is_numeric AND sum(n) FILTER (is_numeric) OVER () > 0.5 * sum(n) OVER () AND regexp_matches(code, '\pL{3}')
            THEN 'free text'
        {% if has_classification %}
        WHEN code NOT IN (SELECT listed.code FROM {{ ref('classification') }} AS listed WHERE listed.code IS NOT NULL)
            THEN 'not in the classification'
        {% endif %}
    END AS reason
FROM codes
QUALIFY reason IS NOT NULL
