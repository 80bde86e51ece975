-- One run's rows, each with why its part in the totals has changed.
SELECT placed.*, coalesce(changed.status, 'same') AS status
FROM {{ ref('placed') }} AS placed
LEFT JOIN (SELECT id, status FROM {{ ref('both_runs') }} WHERE status <> 'same') AS changed ON placed.id = changed.id
