-- One row for each block of words, with all that a search of it needs.
-- `bitmaps` has a list of words for each of `block_skills`: a bit is set if that lane's posting has the skill.
-- The first bitmap is empty, and stands for any skill that the block lacks.
WITH words AS (
    SELECT first_word, block, word_id, any_value(n_skills) AS n_skills, list_sort(list(posting_id)) AS lane_ids
    FROM {{ ref('chunk_pool') }}
    GROUP BY first_word, block, word_id
),

blocks AS (
    SELECT
        first_word,
        block,
        list(word_id) AS word_ids,
        list(n_skills) AS word_sizes,
        flatten(list(list_resize(lane_ids, 64, 0))) AS lane_ids
    FROM words
    GROUP BY first_word, block
),

bits AS (
    SELECT first_word, block, skill_id, word_id, bit_or(1::BIGINT << lane) AS word
    FROM (SELECT first_word, block, word_id, lane, unnest(skill_ids) AS skill_id FROM {{ ref('chunk_pool') }}) AS held
    GROUP BY first_word, block, skill_id, word_id
),

skills AS (
    SELECT first_word, block, skill_id, list(word_id) AS held_in, list(word) AS held_words
    FROM bits
    GROUP BY first_word, block, skill_id
),

bitmaps AS (
    SELECT
        skills.first_word,
        skills.block,
        list(skills.skill_id) AS block_skills,
        list(list_transform(
            blocks.word_ids, lambda id: coalesce(held_words[list_position(held_in, id)], 0)
        )) AS bitmaps
    FROM skills
    INNER JOIN blocks ON skills.first_word = blocks.first_word AND skills.block = blocks.block
    GROUP BY skills.first_word, skills.block
),

queries AS (
    SELECT first_word, list({ posting_id: posting_id, n_wanted: n_wanted, skill_ids: skill_ids }) AS queries
    FROM {{ ref('chunk_queries') }}
    GROUP BY first_word
)

SELECT
    blocks.first_word,
    blocks.word_sizes,
    blocks.lane_ids,
    bitmaps.block_skills,
    list_prepend(list_resize([0::BIGINT], len(blocks.word_ids), 0), bitmaps.bitmaps) AS bitmaps,
    queries.queries
FROM bitmaps
INNER JOIN blocks ON bitmaps.first_word = blocks.first_word AND bitmaps.block = blocks.block
INNER JOIN queries ON bitmaps.first_word = queries.first_word
