-- Each posting's number of skills, and its `mass`: the sum of their squared weights.
WITH weighted AS (
    SELECT posting_id, sum(weight)::DOUBLE AS mass
    FROM (SELECT posting_id, unnest(skill_ids) AS skill_id FROM {{ ref('chunk_queries') }}) AS carried
    INNER JOIN {{ ref('skill_weights') }} USING (skill_id)
    WHERE is_weighted({{ distance }})
    GROUP BY posting_id
)

SELECT posting_id, sector_code, len(skill_ids)::DOUBLE AS n_skills, coalesce(mass, n_skills) AS mass
FROM {{ ref('chunk_queries') }} LEFT JOIN weighted USING (posting_id)
