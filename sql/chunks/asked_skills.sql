-- The skills that this chunk's queries bring to each pool.
SELECT DISTINCT pair_key(pool_id, unnest(skill_ids)) AS pool_skill FROM {{ ref('askers') }}
