-- For a batch of examples, how far each code's softmax probability is from the truth. The true code must win by a
-- `margin`. The codes for which no token speaks count as one, of score 0. Wrong codes that are 8 or more under the
-- best, and residuals under 0.02 are left out.
WITH scores AS (
    SELECT
        examples.example,
        weights.code_id,
        weights.code_id = examples.true_id AS is_true,
        sum(on_grid(examples.scale * weights.weight, 65536e0)) - if(is_true, {{ margin }}, 0) AS score
    FROM {{ ref('examples') }} AS examples
    INNER JOIN {{ ref('weights') }} AS weights ON examples.scope_token = weights.scope_token
    WHERE examples.batch = {{ batch }} AND {{ in_part('examples.example') }}
    GROUP BY examples.example, weights.code_id, is_true
),

tops AS (SELECT example, greatest(max(score), 0) AS top FROM scores GROUP BY example),

odds AS (
    SELECT example, code_id, is_true, top, exp(score - top) AS odds
    FROM scores INNER JOIN tops USING (example)
    WHERE is_true OR score > top - 8
)

SELECT example, code_id, is_true::INTEGER - odds / all_odds AS residual
FROM odds
INNER JOIN (
    SELECT example, sum(on_grid(odds, 65536e0)) + exp(-any_value(top)) AS all_odds FROM odds GROUP BY example
) AS totals USING (example)
WHERE abs(residual) >= 0.02
