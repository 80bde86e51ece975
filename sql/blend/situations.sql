-- What more is asked of each posting. One with a labelled copy is 'copied'. One with skills whose best code is less
-- likely than `doubt` is 'searched', and keeps what the search needs. Any other is 'plain'.
WITH situated AS (
    SELECT
        totals.*,
        queries.near_id,
        queries.near_level,
        queries.is_later,
        queries.is_unseen,
        queries.is_short,
        least(len(queries.skill_ids), 100)::TINYINT AS n_skills,
        CASE
            WHEN copied.posting_id IS NOT NULL THEN 'copied'
            WHEN len(queries.skill_ids) > 0 AND totals.confidence < {{ doubt }} THEN 'searched'
            ELSE 'plain'
        END AS situation,
        queries.sector_code,
        if(situation = 'searched', queries.skill_ids, NULL) AS skill_ids
    FROM {{ ref('first_totals') }} AS totals
    INNER JOIN {{ ref('chunk_queries') }} AS queries ON totals.posting_id = queries.posting_id
    LEFT JOIN (SELECT DISTINCT posting_id FROM {{ ref('copy_features') }}) AS copied
        ON totals.posting_id = copied.posting_id
)

SELECT situated.*, sets.set_id
FROM situated
INNER JOIN (SELECT * FROM {{ ref('weight_sets') }} WHERE left_out = 0) AS sets
    ON situated.near_level = sets.near_level AND situated.situation = sets.evidence
