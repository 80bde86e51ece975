-- What each skill adds to each candidate's similarity, which is what is lost without it, and what the sector adds.
SELECT
    whole.code,
    'skill' AS kind,
    lacking.general_id AS token,
    TRUE AS is_telling,
    whole.similarity - coalesce(lacking.similarity, 0) AS total
FROM {{ ref('explained_scores') }} AS whole
INNER JOIN {{ ref('lacking') }} AS lacking ON whole.code = lacking.code
WHERE whole.similarity IS NOT NULL
UNION ALL
SELECT whole.code, 'sector', coalesce(nullif(posting.sector_code, ''), 'unknown'), TRUE, whole.sector_term
FROM {{ ref('explained_scores') }} AS whole CROSS JOIN {{ ref('to_code') }} AS posting
WHERE whole.sector_term IS NOT NULL
