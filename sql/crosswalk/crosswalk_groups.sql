-- The crosswalk's `groups`: how well each group, and each code of the universe, is covered and how clear its code is.
WITH seen AS (
    SELECT group_code, count(*) AS n_postings, count(code) AS n_labelled
    FROM {{ ref('postings') }}
    WHERE group_code IS NOT NULL
    GROUP BY group_code
),

known AS (
    SELECT * FROM seen
    UNION ALL
    SELECT DISTINCT group_code, 0, 0
    FROM {{ ref('listed_groups') }} ANTI JOIN seen USING (group_code)
    WHERE unless_missing(group_code) IS NOT NULL
),

spread AS (
    SELECT
        group_code,
        count(*) AS n_candidates,
        sum(n) * sum(n) / sum(n * n) AS n_eff,
        arg_min(code, rank) AS code_modal,
        max(share) AS modal_share,
        max(cum_share) FILTER (rank <= 3) AS top3_share,
        coalesce(max(n) = max(n) FILTER (rank = 2), FALSE) AS modal_tied
    FROM {{ ref('ranked_candidates') }}
    GROUP BY group_code
)

SELECT
    group_code,
    CASE
        WHEN list_contains({{ sentinels }}::VARCHAR[], group_code) THEN 'unclassifiable'
        WHEN known.n_postings = 0 THEN 'absent'
        WHEN spread.n_candidates IS NULL THEN 'no_target'
        ELSE 'covered'
    END AS status,
    known.n_postings,
    known.n_labelled,
    known.n_labelled / nullif(known.n_postings, 0) AS coverage_labelled,
    coalesce(spread.n_candidates, 0) AS n_candidates,
    spread.n_eff,
    spread.code_modal,
    spread.modal_share,
    spread.top3_share,
    spread.modal_tied,
    coalesce(spread.modal_share >= 0.9 AND known.n_labelled >= 30, FALSE) AS modal_reliable,
    reweighted.code_modal_rw,
    reweighted.modal_share_rw,
    reweighted.code_modal_rw = spread.code_modal AS modal_stable,
    parents.idesco_level_4
FROM known
LEFT JOIN spread USING (group_code)
LEFT JOIN {{ ref('reweighted_modes') }} AS reweighted USING (group_code)
LEFT JOIN (
    SELECT group_code, min(parent_code) AS idesco_level_4 FROM {{ ref('listed_groups') }} GROUP BY group_code
) AS parents USING (group_code)
ORDER BY group_code
