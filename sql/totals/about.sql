-- One row: the runs, models and methods behind a result's rows, and the first and last day of those in the period.
SELECT
    (
        SELECT {
            runs: list(DISTINCT run_id::VARCHAR ORDER BY run_id::VARCHAR) FILTER (run_id IS NOT NULL),
            models: list(DISTINCT model_id::VARCHAR ORDER BY model_id::VARCHAR) FILTER (model_id IS NOT NULL),
            methods: list(DISTINCT method ORDER BY method) FILTER (method NOT IN ('given', 'reviewed'))
        }
        FROM (SELECT DISTINCT run_id, model_id, method FROM {{ ref('coded') }}) AS made
    ) AS made,
    min(first_seen) AS first_day,
    max(first_seen) AS last_day
FROM {{ ref('postings') }} SEMI JOIN {{ ref('coded') }} USING (id)
WHERE in_period(first_seen, {{ since }}::DATE, {{ until }}::DATE)
