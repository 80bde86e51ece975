-- Each id's cells as hashes, which travel at a fraction of the cost of their text.
SELECT id, list(hash(skill)) AS cell_hashes FROM {{ ref('picked_skills') }}
WHERE skill IS NOT NULL
GROUP BY id
