-- Values in the code column that are no codes: words among numeric codes, or values that the classification lacks.
WITH codes AS (
    SELECT code, count(*) AS n, regexp_full_match(code, '[^\d\s]{0,3}[\d.\-_/]+[^\d\s]?') AS is_numeric
    FROM {{ ref('labelled') }}
    GROUP BY code
),

judged AS (
    SELECT
        code,
        n,
        CASE
            WHEN
                NOT is_numeric AND regexp_matches(code, '\pL{3}')
                AND sum(n) FILTER (is_numeric) OVER () > 0.5 * sum(n) OVER ()
                THEN 'free text'
            {% if has_classification %}
            WHEN code NOT IN (SELECT listed.code FROM {{ ref('classification') }} AS listed WHERE listed.code <> '')
                THEN 'not in the classification'
            {% endif %}
        END AS reason
    FROM codes
)

SELECT * FROM judged
WHERE reason IS NOT NULL
