-- The codes that the demo's unlabelled postings were drawn from.
SELECT general_id, code FROM {{ ref('draws') }}
WHERE NOT is_labelled
ORDER BY general_id
