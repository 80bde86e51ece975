-- One row for each skill of an id, whether or not the source's cells are lists.
SELECT id, skill FROM {{ ref('picked_skills') }} CROSS JOIN {{ ref('unless_split') }}
UNION ALL
SELECT id, skill FROM {{ ref('split_skills') }}
