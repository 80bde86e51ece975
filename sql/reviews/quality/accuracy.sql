-- For each run that was sampled: how often its imputed code is the decided one, with Wilson's 95% interval, beside the
-- mean confidence of the same postings, and of the rest of those drawn.
-- A posting counts once someone has decided it without seeing a suggestion. One that is open, though a later row of the
-- sheet is decided, was `skipped`, perhaps for being hard or easy. So the lower bound takes those as wrong, and the
-- upper one as right.
WITH judged AS (
    SELECT
        drawn.run_id,
        drawn.confidence,
        decided.decision,
        coalesce(is_code(decided.decision), FALSE) AS is_told,
        coalesce(drawn.code = decided.decision, FALSE) AS is_right,
        sample_draw(drawn.run_id, drawn.id) AS draw,
        decided.decision IS NULL
        AND draw < max(if(decided.decision IS NULL, 0, draw)) OVER (PARTITION BY drawn.run_id) AS is_skipped
    FROM {{ ref('samples') }} AS drawn
    LEFT JOIN (SELECT * FROM {{ ref('in_force') }} WHERE is_sampled) AS decided ON drawn.id = decided.id
)

SELECT
    run_id,
    count(*) AS drawn,
    count(*) FILTER (is_told) AS decided,
    count(decision) - decided AS cannot_tell,
    count(*) FILTER (is_skipped) AS skipped,
    count(*) FILTER (is_right) / nullif(decided, 0) AS accuracy,
    greatest(wilson_lower(accuracy * decided / (decided + skipped), decided + skipped, 1.96), 0 * accuracy) AS lower,
    1 - greatest(wilson_lower((1 - accuracy) * decided / (decided + skipped), decided + skipped, 1.96), 0 * accuracy)
        AS upper,
    steady_sum(if(is_told, confidence, 0)) / nullif(decided, 0) AS claimed,
    steady_sum(if(is_told, 0, confidence)) / nullif(drawn - decided, 0) AS claimed_for_rest
FROM judged
GROUP BY run_id
HAVING count(decision) > 0
ORDER BY try_cast(split_part(run_id, '-', 1) AS INTEGER), run_id
