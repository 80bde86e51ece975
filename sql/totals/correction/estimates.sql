-- Each code's total in each part: a mean of the model's total plus its errors, and of the scaled-up labels.
-- The first has the variance `of_model` beyond what both share, as only some labels are held out, and the second
-- leaves to chance what the model `explained`. Each is weighed by the other's variance.
-- Where the two differ far beyond that, the mix of codes within groups has shifted. The model sees such a shift as far
-- as it tells the code from others, which is `seen`, and `drift` is the variance of the shifts in those units.
--   With the model's own labels, the imputed postings are what has shifted. The weight moves to the model, and the
--   part that it does not see, up to five times what it does, is `unknown`.
--   With `newer_labels`, the model is what is out of date. The weight moves to the labels.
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
        -- The half is for the folds' own training. Newer labels share no chance with the held-out ones.
        if({{ newer_labels }}, doubt * coalesce(inflation, 0), 1.5 * doubt * greatest(inflation - label_inflation, 0))
            AS of_model,
        explained + if({{ newer_labels }}, sampling, 0) AS of_labels,
        1.5 * (of_labels + of_model + 1) AS noise,
        if({{ newer_labels }}, doubt, explained / (1 + label_inflation)) AS seen,
        if(modelled >= 10, seen * seen / (noise + 0.1 * seen * seen) ** 2, 0) AS telling
    FROM paired
),

drifts AS (
    SELECT
        part,
        greatest(ratio_of(
            exact_sum(telling * (difference * difference - noise)) - 3 * sqrt(2 * exact_sum((telling * noise) ** 2)),
            exact_sum(telling * seen * seen)
        ), 0) AS drift
    FROM varied
    GROUP BY part
),

shifted AS (
    SELECT
        *,
        drift * seen * seen AS of_shift,
        of_shift / (of_shift + noise) AS real_part
    FROM varied INNER JOIN drifts USING (part)
),

trusts AS (
    SELECT
        part,
        exact_sum(of_labels + if({{ newer_labels }}, 0, of_shift)) + 1e-9 AS for_model,
        if(count(inflation) = 0, 0, for_model / (exact_sum(of_labels + of_model + of_shift) + 1e-9)) AS trust
    FROM shifted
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
    CASE
        WHEN {{ newer_labels }} THEN ((1 - trust) * sqrt(sampling) + trust * sqrt(of_model)) ** 2
        ELSE sampling * coalesce(least(inflation / (label_inflation + 1e-9), 1), 1) + trust * trust * of_model
    END AS sampling,
    if(part = 'unseen', 0, (1 - trust) ** 2 * explained) + move * move + {{ outdated_share }} * difference * difference
    + ((real_part * difference) ** 2 + real_part * noise) * if({{ newer_labels }}, trust, 1 - trust) ** 2
    + if(
        {{ newer_labels }}, 0,
        (real_part * difference * least(doubt / (seen + 1e-9), 5)) ** 2 + (1 - real_part) * drift * doubt * doubt
    ) AS unknown
FROM shifted INNER JOIN trusts USING (part)
