-- Each block with its pool's queries. A query's `slots` are the places of its skills among the block's bitmaps.
WITH slots AS (
    SELECT
        block_id,
        blocks.pool_id,
        unnest(bitmaps.block_skills) AS skill_id,
        generate_subscripts(bitmaps.block_skills, 1)::INTEGER AS slot
    FROM {{ ref('block_bitmaps') }} AS bitmaps
    INNER JOIN {{ ref('blocks') }} AS blocks USING (block_id)
),

asked AS (
    SELECT posting_id, pool_id, n_wanted, len(skill_ids)::INTEGER AS n_skills, unnest(skill_ids) AS skill_id
    FROM {{ ref('chunk_queries') }}
    WHERE len(skill_ids) <= {{ longest }}
),

slotted AS (
    SELECT slots.block_id, asked.posting_id, asked.n_wanted, asked.n_skills, list(slots.slot) AS slots
    FROM asked
    INNER JOIN slots ON pair_key(asked.pool_id, asked.skill_id) = pair_key(slots.pool_id, slots.skill_id)
    GROUP BY ALL
),

queries AS (
    SELECT block_id, list({ posting_id: posting_id, n_wanted: n_wanted, n_skills: n_skills, slots: slots }) AS queries
    FROM slotted
    GROUP BY block_id
)

SELECT
    blocks.word_sizes,
    blocks.lane_ids,
    bitmaps.bitmaps,
    list_position(bitmaps.block_skills, 0) AS empty_slot,
    queries.queries
FROM {{ ref('block_bitmaps') }} AS bitmaps
INNER JOIN {{ ref('blocks') }} AS blocks ON bitmaps.block_id = blocks.block_id
INNER JOIN queries ON bitmaps.block_id = queries.block_id
