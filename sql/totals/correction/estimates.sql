-- Each code's total in each part: a mean of the model's total plus its errors, and of the scaled-up labels.
-- The first has the variance `of_model` beyond what both share, as only some labels are held out, and the second
-- leaves to chance what the model `explained`. Each is weighed by the other's variance.
-- Where the two differ far beyond that, the imputed postings differ from the labelled ones. This `drift` moves the
-- weight to the model. The model sees only a share of such a difference, and the rest, up to twice that, is `unknown`.
WITH paired AS (
    SELECT
        totals.*,
        coalesce(labels.move, 0) AS move,
        if(part = 'unseen', modelled, coalesce(labels.scaled, 0)) AS scaled,
        coalesce(modelled + errors.error - if(part = 'unseen', modelled, coalesce(labels.scaled, 0)), 0) AS difference,
        errors.inflation,
        ratio_of(sum(exact(sampling)) OVER of_part, sum(exact(doubt)) OVER of_part) AS label_inflation
    FROM {{ ref('model_totals') }} AS totals
    LEFT JOIN {{ ref('scaled_labels') }} AS labels USING (part, code)
    LEFT JOIN {{ ref('model_errors') }} AS errors USING (part, code)
    WINDOW of_part AS (PARTITION BY part)
),

varied AS (
    SELECT
        *,
        1.5 * doubt * greatest(inflation - label_inflation, 0) AS of_model,  -- 1.5 for the folds' own training
        explained + of_model + 1 AS of_difference
    FROM paired
),

parts AS (
    SELECT
        part,
        greatest(count(*) FILTER (modelled >= 10), 1) AS n_tested,
        greatest(
            exact_sum(if(modelled >= 10, difference * difference / of_difference, 0)) / n_tested
            - 1.6 - 2 * sqrt(2 / n_tested), 0
        ) AS drift,
        exact_sum(explained) + drift * exact_sum(of_difference) + 1e-9 AS of_labels,
        if(count(inflation) = 0, 0, of_labels / (of_labels + exact_sum(of_model))) AS trust,
        least(exact_sum(doubt + sampling) / (exact_sum(explained) + 1e-9), 2) AS unseen_part,
        drift / (1 + drift) AS real_part
    FROM varied
    GROUP BY part
)

SELECT
    part,
    code,
    kept,
    modelled,
    scaled + trust * difference AS total,
    doubt,
    chance,
    sampling * coalesce(least(inflation / (label_inflation + 1e-9), 1), 1) + trust * trust * of_model AS sampling,
    if(part = 'unseen', 0, (1 - trust) ** 2 * explained) + move * move + {{ outdated_share }} * difference * difference
    + (real_part * real_part * difference * difference + real_part * of_difference) * (1 - trust + unseen_part) ** 2
        AS unknown
FROM varied INNER JOIN parts USING (part)
