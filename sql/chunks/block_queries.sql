-- Each block with its pool's queries. A query's `slots` are the places of its skills among the block's lists, and it
-- brings the `facts` that its method names. Skill 0 is nobody's, and its slot pads short queries.
WITH slots AS (
    SELECT
        block_id,
        pair_key(pool_id, unnest(block_skills)) AS pool_skill,
        generate_subscripts(block_skills, 1)::INTEGER AS slot
    FROM {{ ref('block_lists') }}
),

slotted AS (
    SELECT pair_key(slots.block_id, asked.posting_id) AS block_posting, list(slots.slot) AS slots
    FROM (SELECT posting_id, pair_key(pool_id, unnest(skill_ids)) AS pool_skill FROM {{ ref('askers') }}) AS asked
    INNER JOIN slots ON asked.pool_skill = slots.pool_skill
    GROUP BY block_posting
),

gathered AS (
    SELECT
        blocks.block_id,
        list({
            {% for fact in facts %}{{ fact }}: queries.{{ fact | identifier }}, {% endfor %}
            posting_id: queries.posting_id, slots: coalesce(slotted.slots, [])
        }) AS queries
    FROM {{ ref('askers') }} AS queries
    INNER JOIN {{ ref('block_lists') }} AS blocks ON queries.pool_id = blocks.pool_id
    LEFT JOIN slotted ON pair_key(blocks.block_id, queries.posting_id) = slotted.block_posting
    GROUP BY blocks.block_id
)

SELECT * EXCLUDE (block_skills), list_position(block_skills, 0) AS empty_slot
FROM {{ ref('block_lists') }} INNER JOIN gathered USING (block_id)
