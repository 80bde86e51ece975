-- The pool laid out for counting by bits. A word is a 64-bit number that stands for up to 63 members of one pool
-- with the same number of skills: one bit, or lane, for each, in the order of their ids.
-- A block is a run of a pool's words, and is known by its pool's id plus its number.
WITH placed AS (
    SELECT
        pool_id,
        member_id,
        n_skills,
        (row_number() OVER (PARTITION BY pool_id, n_skills ORDER BY member_id) - 1)::INTEGER AS place
    FROM {{ ref('chunk_pool') }}
),

numbered AS (
    SELECT *, (dense_rank() OVER (PARTITION BY pool_id ORDER BY n_skills, place // 63) - 1)::INTEGER AS word_number
    FROM placed
)

SELECT
    member_id,
    pool_id,
    n_skills,
    pool_id + word_number AS word_id,
    pool_id + word_number // {{ block_size }} AS block_id,
    place % 63 AS lane
FROM numbered
