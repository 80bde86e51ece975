-- The levels and labels of the codes, as they were when a run was frozen.
SELECT code, listed.levels, labels.label
FROM (SELECT code, levels FROM {{ ref('listed') }}) AS listed
FULL JOIN (SELECT code, label FROM {{ ref('labels') }} WHERE label IS NOT NULL) AS labels USING (code)
ORDER BY code
