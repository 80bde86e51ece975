-- Each id's distinct skills, in no particular order.
WITH spelled AS (
    -- As one row that unfolds, it is always judged the smaller side of the join, even against a file of unknown size.
    SELECT unnest(list({ spelling: spelling, skill_id: skill_id }), recursive := TRUE) FROM {{ ref('skill_numbers') }}
),

gathered AS (
    SELECT skill_rows.id, list(spelled.skill_id) AS all_ids
    FROM {{ ref('single_skills') }} AS skill_rows
    INNER JOIN spelled ON skill_rows.skill = spelled.spelling
    WHERE {{ in_part('skill_rows.id') }}
    GROUP BY skill_rows.id
)

SELECT
    id,
    len(all_ids)::INTEGER AS n_rows,
    CASE
        WHEN n_rows <= 200 THEN without_repeats(all_ids)
        WHEN id IS NULL OR list_unique(all_ids) <= {{ max_skills }} THEN list_distinct(all_ids)
        ELSE
            error(format(
                'sqlcoder: posting {} has {:,} skills. The limit is {:,}.', id, list_unique(all_ids), {{ max_skills }}
            ))
    END AS skill_ids
FROM gathered
