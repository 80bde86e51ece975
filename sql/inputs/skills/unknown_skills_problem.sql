-- Skills of which a saved model knows none are of another kind than its own, such as ids for labels.
SELECT
    format(
        'the model knows none of these {:,} skills. They look like "{}", and its own like "{}". '
        || 'Name the right column with --skill, or train again.',
        count(DISTINCT skill_id), min(spelling), (SELECT min(skill) FROM {{ ref('model_skills') }})
    ) AS problem
FROM {{ ref('skill_numbers') }}
HAVING count(DISTINCT skill_id) >= 10 AND min(skill_id) > (SELECT max(skill_id) FROM {{ ref('model_skills') }})
