-- One row: the runs, models and methods behind a result's rows, and the first and last day of those in the period.
WITH made AS (SELECT DISTINCT run_id::VARCHAR AS run_id, model_id::VARCHAR AS model_id, method FROM {{ ref('coded') }})

SELECT
    (SELECT string_agg(DISTINCT run_id, ', ' ORDER BY run_id) FROM made) AS runs,
    (SELECT string_agg(DISTINCT model_id, ', ' ORDER BY model_id) FROM made) AS models,
    (SELECT string_agg(DISTINCT method, ', ' ORDER BY method) FROM made WHERE model_id IS NOT NULL) AS methods,
    min(first_seen) AS first_day,
    max(first_seen) AS last_day
FROM {{ ref('postings') }} SEMI JOIN {{ ref('coded') }} USING (id)
WHERE in_period(first_seen, {{ since }}::DATE, {{ until }}::DATE)
