-- The distinct cells of the skills source.
SELECT skill AS spelling, count(*) AS n_rows
FROM {{ ref('picked_skills') }}
GROUP BY spelling
