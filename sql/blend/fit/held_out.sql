-- The postings on which weights are fitted: each held-out advert once, and of the late ones a share. Only the last
-- copy of a split advert has its `copy_key`. A quarter of the others come again without their group, to fit that case.
-- With many labels only a share is asked: whole groups, which spares counting the others, but single adverts of the
-- groups with over 2% of them. Where there are groups, all without one are asked, as they have weights of their own.
-- Only a share of the targeted reviews is asked: they are the hardest postings, and would make all confidence too low.
WITH large AS (
    SELECT group_code FROM {{ ref('cells') }} GROUP BY group_code
    HAVING sum(n) > 0.02 * (SELECT sum(n) FROM {{ ref('cells') }})
),

asked_groups AS (
    SELECT group_code FROM {{ ref('cells') }} GROUP BY group_code
    HAVING in_sample(stable_hash(group_code), {{ asked_share }})
),

held AS (
    SELECT
        labelled.* EXCLUDE (code) REPLACE (placed.group_code AS group_code),
        if(placed.is_split, placed.copy_key, NULL) AS copy_key,
        placed.is_short,
        placed.held_in AS left_out,
        placed.is_late AS is_later,
        placed.code_id AS true_id,
        placed.draw
    FROM {{ ref('labelled') }} AS labelled
    INNER JOIN {{ ref('placed') }} AS placed ON labelled.posting_id = placed.posting_id
    WHERE
        placed.held_in IS NOT NULL AND (placed.is_learned OR placed.is_split)
        AND (
            labelled.posting_id NOT IN (SELECT targeted.posting_id FROM {{ ref('targeted') }} AS targeted)
            OR in_sample(placed.draw // 7919, {{ targeted_share }})
        )
        AND (NOT placed.is_late OR in_sample(placed.draw, {{ late_share }}))
        AND if(
            placed.group_code IS NULL OR placed.group_code IN (SELECT large.group_code FROM large),
            in_sample(placed.draw // 1009, {{ asked_share }})
            OR (placed.group_code IS NULL AND (SELECT count(group_code) FROM {{ ref('cells') }}) > 0),
            placed.group_code IN (SELECT asked_groups.group_code FROM asked_groups)
        )
)

SELECT * FROM held
UNION ALL
SELECT * REPLACE (posting_id + 1073741824 AS posting_id, '' AS group_code, NULL AS parent_code)
FROM held
WHERE group_code IS NOT NULL AND copy_key IS NULL AND draw // 1000 % 4 = 0
