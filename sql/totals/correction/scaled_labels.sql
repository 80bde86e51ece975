-- Each code's total by scaling up the labelled postings, in each part, less what targeted reviews have settled.
-- A posting without a group still has an occupation, on which its labelling may depend as it does for the others, or
-- not. So that part moves half of the way, and the `move` counts as an error too.
WITH scaled AS (
    SELECT
        labels.code,
        exact_sum(if(labels.group_code IS NULL, 0, labels.n * weight)) AS grouped,
        sum(if(labels.group_code IS NULL, 0, labels.n)) AS n_grouped,
        exact_sum(if(labels.group_code IS NULL, labels.n * weight, 0)) AS ungrouped
    FROM {{ ref('labels') }} AS labels
    INNER JOIN {{ ref('label_weights') }} AS weights
        ON
            labels.group_code IS NOT DISTINCT FROM weights.group_code
            AND labels.source_name IS NOT DISTINCT FROM weights.source_name
    GROUP BY labels.code
),

tilted AS (
    SELECT
        *,
        ungrouped * (grouped + 1) / (n_grouped * ratio_of(sum(exact(grouped)) OVER (), sum(n_grouped) OVER ()) + 1)
            AS tilted
    FROM scaled
),

moved AS (
    SELECT *, (tilted * ratio_of(sum(exact(ungrouped)) OVER (), sum(exact(tilted)) OVER ()) - ungrouped) / 2 AS move
    FROM tilted
),

parts AS (
    SELECT 'grouped' AS part, code, grouped AS scaled, 0e0 AS move FROM moved
    UNION ALL
    SELECT 'ungrouped', code, ungrouped + move, move FROM moved
    UNION ALL
    SELECT if(group_code IS NULL, 'ungrouped', 'grouped'), code, -n, 0 FROM {{ ref('settled') }}
)

SELECT part, code, exact_sum(scaled) AS scaled, exact_sum(move) AS move FROM parts GROUP BY part, code
