-- Each posting's skills, with their share `p` of its mass. Skill 0 gains nothing, and meets every block.
WITH carried AS NOT MATERIALIZED (
    SELECT posting_id, pool_id, len(skill_ids)::DOUBLE AS n_skills, unnest(list_append(skill_ids, 0)) AS skill_id
    FROM {{ ref('chunk_queries') }}
)

SELECT posting_id, pair_key(pool_id, skill_id) AS group_skill, n_skills AS mass, 1 / n_skills AS p
FROM carried
WHERE NOT is_weighted({{ distance }})
UNION ALL
SELECT posting_id, pair_key(pool_id, skill_id), mass, if(mass > 0, coalesce(weight::DOUBLE, 0) / mass, 0)
FROM carried
LEFT JOIN {{ ref('skill_weights') }} USING (skill_id)
INNER JOIN {{ ref('query_masses') }} USING (posting_id)
WHERE is_weighted({{ distance }})
