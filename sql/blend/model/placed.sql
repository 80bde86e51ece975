-- The labelled postings, each with the fold that holds it out, or NULL. An advert's copies stay together, and its fold
-- is drawn by any long text that it has. Three cases are made on purpose, so that their confidence can be fitted:
--   a group that was never seen    one in eight of the groups of up to 50 adverts is held out whole
--   a later posting                the latest adverts of the other groups are all in the first fold
--   a labelled copy                the last copy of some reposted adverts `is_split` off, into another fold.
--                                  If that copy is learned too, the others are not held out, as it would give them away
WITH whole AS (
    SELECT group_code, 1 + stable_hash(group_code) % {{ n_held }} AS fold
    FROM {{ ref('drawn') }}
    WHERE is_learned AND group_code IS NOT NULL
    GROUP BY group_code
    HAVING count(*) <= 50 AND stable_hash(min(group_code)) // 1000 % 8 = 0  -- min keeps it off every row
),

folded AS (
    SELECT
        drawn.*,
        coalesce(drawn.first_posted > {{ late_after }}::DATE, FALSE) AS is_late,
        CASE
            WHEN whole.fold IS NOT NULL THEN whole.fold
            WHEN is_late THEN 1
            WHEN fold_draw % {{ n_folds }} < {{ n_held }} THEN 1 + fold_draw % {{ n_folds }}
        END AS own_fold,
        whole.fold IS NULL AND NOT is_late AND is_reposted AND in_sample(draw, {{ split_share }})
        AND ({{ n_held }} > 1 OR own_fold IS NULL) AS has_split
    FROM {{ ref('drawn') }} AS drawn
    LEFT JOIN whole ON drawn.group_code = whole.group_code
)

SELECT
    * EXCLUDE (own_fold, has_split, is_last_learned),
    has_split AND is_last_copy AS is_split,
    CASE
        WHEN is_split THEN 1 + coalesce(own_fold, draw) % {{ n_held }}
        WHEN NOT (has_split AND is_last_learned) THEN own_fold
    END::INTEGER AS held_in
FROM folded
