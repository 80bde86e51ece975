-- One name for each code of an index: from the first column that has one, and of several the shortest.
SELECT code, arg_min(single_spaced(cell), (place, length(cell), cell)) AS label
FROM {{ ref('source') }}
WHERE code IS NOT NULL AND single_spaced(cell) <> ''
GROUP BY code
