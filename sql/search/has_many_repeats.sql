-- Whether a fifth of this chunk's queries seem to have the skills of another, so that finding them pays.
SELECT count(DISTINCT hash(pool_id, n_skills, list_sum(skill_ids), list_max(skill_ids))) < 0.8 * count(*) AS has_many
FROM {{ ref('chunk_queries') }}
