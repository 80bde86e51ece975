-- How many kept rows come from another model than this run's.
SELECT count(*) AS n FROM {{ ref('kept') }}
WHERE model_id <> {{ model_id }}
