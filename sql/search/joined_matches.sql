-- The plain search: join queries and members on their skills, and count.
-- It serves small jobs, and queries too long for the bit count.
WITH asked AS (
    SELECT posting_id, pool_id, n_wanted, n_skills, unnest(skill_ids) AS skill_id
    FROM {{ ref('searchers') }}
    WHERE n_skills > {{ widest }}
),

held AS (
    SELECT member_id, pool_id, n_skills, unnest(skill_ids) AS skill_id
    FROM {{ ref('chunk_pool') }}
    WHERE pool_id IN (SELECT asked.pool_id FROM asked)
)

SELECT
    asked.posting_id,
    asked.n_wanted,
    neighbour_key(count(*), asked.n_skills + held.n_skills, held.member_id) AS match_key
FROM asked
INNER JOIN held ON asked.pool_id = held.pool_id AND asked.skill_id = held.skill_id
GROUP BY asked.posting_id, asked.n_wanted, asked.n_skills, held.member_id, held.n_skills
