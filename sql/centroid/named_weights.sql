-- A weighting as users read it. Scoring derives its own from the counts.
SELECT skill_id, sqrt(weight::DOUBLE) AS weight FROM {{ ref('skill_weights') }}
