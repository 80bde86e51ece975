-- How far each cell's imputed total of a code is from the one that the cell's own given codes point to.
-- Those are compared within groups, as labelling depends on the group. What all cells share is taken out, since the
-- code's total is corrected already. `noise` is the gap's variance if the imputed total is right.
-- `tilt` says how far the cell's imputed mix is from the overall one, beyond chance. A model sees only a part of
-- such a difference.
WITH in_groups AS (
    SELECT code, exact_sum(n_open * share * (1 - share)) AS spread_in_groups
    FROM (
        SELECT cuts.cut_code AS code, any_value(n_open) AS n_open, count_sum(share) AS share
        FROM {{ ref('group_shares') }} AS shares INNER JOIN {{ ref('cuts') }} AS cuts ON shares.code = cuts.code
        GROUP BY cuts.cut_code, group_code
    ) AS at_level
    GROUP BY code
),

by_cell AS (
    SELECT
        cell_id,
        count_sum(total) AS n_open,
        ratio_of(count_sum(open_by_group), count_sum(given)) AS scale,
        scale * ratio_of(wide_sum(squares), count_sum(given)) AS ratio,  -- open postings for each given one, in effect
        least(ratio_of(count_sum(open_by_group), n_open), 1) AS share_in_groups
    FROM {{ ref('tested') }}
    GROUP BY cell_id
),

by_code AS (
    SELECT
        code,
        ratio_of(count_sum(total), sum(exact(count_sum(total))) OVER ()) AS share,
        count_sum(doubt) AS all_doubt
    FROM {{ ref('tested') }}
    GROUP BY code
),

raw AS (
    SELECT
        cell_id,
        code,
        total,
        doubt,
        ratio,
        ratio_of(doubt, all_doubt) AS share_of_doubt,
        if(ratio > 0, open_by_group + scale * (given - given_by_group) - total * share_in_groups, 0) AS gap,
        doubt * ln((total + 0.5) / (n_open * share + 0.5))
        * greatest(1 - (total + 0.5) / ((total - n_open * share) ** 2 + 1e-9), 0) AS tilt,
        doubt * greatest(ratio_of(spread_in_groups, all_doubt), 0.6) * (ratio + 0.4)
        + 0.3 * ratio * ratio + 1e-6 AS noise
    FROM {{ ref('tested') }}
    INNER JOIN by_cell USING (cell_id)
    INNER JOIN by_code USING (code)
    LEFT JOIN in_groups USING (code)
),

shared AS (SELECT code, count_sum(gap) AS all_gap, count_sum(tilt) AS all_tilt FROM raw GROUP BY code)

SELECT
    cell_id,
    code,
    total,
    doubt,
    gap - share_of_doubt * all_gap AS gap,
    tilt - share_of_doubt * all_tilt AS tilt,
    if(ratio > 0, noise * greatest(1 - share_of_doubt, 0.1), NULL) AS noise,
    ratio > 0 AND total >= 2 * ratio AS is_telling
FROM raw INNER JOIN shared USING (code)
