-- Dates that cannot be read stop any job in which they would choose among the rows of an id.
SELECT any_value(problem) || ' Or pass --date none.' AS problem
FROM {{ ref('posting_rows') }} CROSS JOIN {{ ref('date_problem') }}
WHERE id IS NOT NULL
GROUP BY id
HAVING min(coalesce(date_text, '')) <> max(coalesce(date_text, ''))
ORDER BY id
LIMIT 1
