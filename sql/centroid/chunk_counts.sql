-- The skill counts of this chunk's groups, each with its group's count.
SELECT
    lines.group_id,
    lines.block_id,
    lines.lane,
    counts.*,
    (sum(counts.m) OVER (PARTITION BY lines.group_id, counts.skill_id))::INTEGER AS m_group
FROM {{ ref('pair_skills') }} AS counts
INNER JOIN {{ ref('chunk_lines') }} AS lines ON counts.pair_id = lines.pair_id
