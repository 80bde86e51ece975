-- Values in the code column that are no codes: words among numeric codes, or values that the classification lacks.
-- Words are odd even if it lists them, as vendors' own code tables hold stray text.
WITH codes AS (
    SELECT code, count(*) AS n, regexp_full_match(code, '[^\d\s]{0,3}[\d.\-_/]+[^\d\s]?') AS is_numeric
    FROM {{ ref('labelled') }}
    GROUP BY code
),

judged AS (
    SELECT
        code,
        n,
        NOT is_numeric AND regexp_matches(code, '[^\d\s[:punct:]]{3}')
        AND (avg(is_numeric::INTEGER) OVER () > 0.5 OR sum(n) FILTER (is_numeric) OVER () > 0.5 * sum(n) OVER ())
            AS is_words
    FROM codes
)

SELECT code, n, if(is_words, 'free text', 'not in the classification') AS reason
FROM judged
WHERE
    is_words
    {% if has_classification %}
    OR code NOT IN (SELECT listed.code FROM {{ ref('classification') }} AS listed WHERE listed.code <> '')
    {% endif %}
