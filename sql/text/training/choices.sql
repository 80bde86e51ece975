-- The setting and threshold that each contest chooses in each round, without seeing the round's test adverts.
-- A contest is among one classifier's settings, or among all the linear ones for the ensemble.
-- The rule: the highest recall with precision above the floor. If nothing reaches the floor, the highest F1.
WITH levels AS (
    SELECT
        round,
        setting,
        if({{ threshold }} IS NULL, probability, (probability >= {{ threshold }}::DOUBLE)::DOUBLE) AS level,
        count(*) AS n,
        count(*) FILTER (label) AS n_positive
    FROM {{ ref('cv_probabilities') }}
    WHERE NOT is_test
    GROUP BY ALL
),

cuts AS (
    SELECT
        round,
        setting,
        -- Halfway to the next advert down.
        coalesce({{ threshold }}::DOUBLE, (level + lead(level, 1, level) OVER downwards) / 2) AS threshold,
        if({{ threshold }} IS NOT NULL AND level = 0, 0, sum(n_positive) OVER downwards) AS n_found,
        n_found / sum(n) OVER downwards AS precision,
        n_found / sum(n_positive) OVER (PARTITION BY round, setting) AS recall
    FROM levels
    WINDOW downwards AS (PARTITION BY round, setting ORDER BY level DESC)
),

entries AS (
    SELECT setting, classifier AS contest FROM {{ ref('settings') }}
    UNION ALL
    SELECT setting, 'ensemble' AS contest FROM {{ ref('settings') }}
    WHERE is_linear
)

SELECT entries.contest, cuts.*, (cuts.precision > {{ min_precision }}) AS reaches_floor
FROM cuts
INNER JOIN entries ON cuts.setting = entries.setting
QUALIFY row_number() OVER (
        PARTITION BY entries.contest, cuts.round
        ORDER BY
            reaches_floor DESC,
            if(reaches_floor, recall, 2 * precision * recall / greatest(precision + recall, 1e-12)) DESC,
            precision DESC, cuts.setting ASC, threshold DESC
    ) = 1
