-- Each candidate's profile. Smoothing and shrinkage make it a straight line in a skill's counts in the pair and in
-- its group:
--     t = per_own * m_cs + per_group * m_es + floor_t
-- A group's candidates are divided into blocks. The commonest come first, so that a rare skill touches few blocks.
WITH sized AS (
    SELECT
        pairs.*,
        (SELECT count(*) FROM {{ ref('model_skills') }}) * {{ smooth_alpha }} AS all_alpha,
        coalesce(totals.m_c, 0) AS m_c,
        sum(coalesce(totals.m_c, 0)) OVER in_group AS m_e,
        sum(pairs.n_c) OVER in_group AS n_e,
        count(*) OVER in_group AS n_candidates,
        (row_number() OVER (in_group ORDER BY pairs.n_c DESC, pair_id ASC) - 1)::INTEGER AS place,
        min(pair_id) OVER in_group + place // {{ block_size }} AS block_id
    FROM {{ ref('pairs') }} AS pairs
    LEFT JOIN (SELECT pair_id, sum(m) AS m_c FROM {{ ref('pair_skills') }} GROUP BY pair_id) AS totals USING (pair_id)
    WINDOW in_group AS (PARTITION BY pairs.group_id)
),

mixed AS (
    SELECT
        *,
        is_complement({{ distance }}) AS of_others,
        if(of_others, n_e - n_c, n_c) AS support,
        if(support = 0, 0, support / (support + {{ shrink_beta }})) AS own_share,
        own_share / if(of_others, m_e - m_c + n_candidates * all_alpha, m_c + all_alpha) AS own_unit,
        if(support = 0, 1, {{ shrink_beta }} / (support + {{ shrink_beta }})) / (m_e + all_alpha) AS group_unit
    FROM sized
)

SELECT
    group_code,
    group_id,
    code,
    pair_id,
    n_c,
    n_candidates,
    block_id,
    place % {{ block_size }} + 1 AS lane,
    if(of_others, -own_unit, own_unit) AS per_own,
    group_unit + if(of_others, own_unit, 0) AS per_group,
    (group_unit + own_unit * if(of_others, n_candidates, 1)) * {{ smooth_alpha }} AS floor_t
FROM mixed
