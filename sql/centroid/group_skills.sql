-- The skills of this chunk's groups. `level` is how many of a group's postings carry one, or 0 if no profile needs it.
SELECT
    counts.*,
    weights.weight AS exact_weight,
    weights.weight::DOUBLE AS weight
FROM (
    SELECT group_id, skill_id, if(max(per_group) > 0, sum(m), 0)::DOUBLE AS level
    FROM {{ ref('pair_skills') }} INNER JOIN {{ ref('chunk_lines') }} USING (pair_id)
    GROUP BY ALL
) AS counts
INNER JOIN {{ ref('skill_weights') }} AS weights ON counts.skill_id = weights.skill_id
