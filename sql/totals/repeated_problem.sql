-- A result has one row for each posting, and its probabilities one for each posting and code.
SELECT format('the {} have posting {} more than once. Give those of one run, once.', {{ role }}, min(id)) AS problem
FROM (
    SELECT id FROM {{ ref('source') }} GROUP BY id, if({{ by_code }}, code, '')
    HAVING count(*) > 1
) AS repeated
HAVING count(id) > 0
