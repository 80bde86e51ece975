-- The Bernoulli log score of every class for every unmapped group, with theta = (m + alpha) / (n_c + 2 alpha).
-- It starts from postings that lack every skill, and swaps ln(1 - theta) for ln(theta) at each skill that they carry.
-- Skills that a class never had share one theta, so only the counts above 0 need a join.
WITH odds AS (
    SELECT
        class_id,
        counts.skill_id,
        ln(classes.n_c - counts.m + {{ alpha }}) - ln(classes.n_c + {{ alpha }}) AS absence_gain,
        ln(counts.m + {{ alpha }}) - ln({{ alpha }}) - absence_gain AS presence_gain
    FROM {{ ref('class_skills') }} AS counts
    INNER JOIN {{ ref('classes') }} AS classes USING (class_id)
),

floors AS (
    SELECT
        classes.*,
        ln(classes.n_c / sum(classes.n_c) OVER ()) AS log_prior,
        ln({{ alpha }}) - ln(classes.n_c + {{ alpha }}) AS floor_odds,
        (SELECT count(*) FROM {{ ref('skill_names') }}) * ln(
            (classes.n_c + {{ alpha }}) / (classes.n_c + 2 * {{ alpha }})
        )
        + coalesce(gains.absence_gain, 0) AS all_absent
    FROM {{ ref('classes') }} AS classes
    LEFT JOIN (SELECT class_id, steady_sum(absence_gain) AS absence_gain FROM odds GROUP BY class_id) AS gains
        USING (class_id)
),

unmapped AS (
    SELECT group_code, mapping.n_postings, count(*) AS n_skills, sum(carried.n_carrying) AS n_carried
    FROM {{ ref('unmapped_skills') }} AS carried
    INNER JOIN {{ ref('group_mapping') }} AS mapping USING (group_code)
    GROUP BY ALL
),

shared AS (
    SELECT carried.group_code, odds.class_id, sum(carried.n_carrying::HUGEINT * to_units(odds.presence_gain)) AS units
    FROM {{ ref('unmapped_skills') }} AS carried
    INNER JOIN odds ON carried.skill_id = odds.skill_id
    GROUP BY ALL
)

SELECT
    unmapped.group_code,
    unmapped.n_postings,
    unmapped.n_skills,
    floors.code,
    floors.label,
    floors.log_prior + unmapped.n_postings * floors.all_absent + unmapped.n_carried * floors.floor_odds
    + coalesce(shared.units, 0) / 1e12 AS score
FROM unmapped
CROSS JOIN floors
LEFT JOIN shared ON unmapped.group_code = shared.group_code AND floors.class_id = shared.class_id
