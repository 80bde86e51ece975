-- The step in which weights times IDF are counted, so that the largest is 2^19 - 1 steps.
SELECT greatest(max(greatest(list_max(weights), -list_min(weights)) / 1e6 * idf), 1e-6) / 524287 AS unit
FROM {{ ref('terms') }}
