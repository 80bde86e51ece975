-- The weights after one step of Adagrad: each moves along its gradient, the less the more it has moved before.
WITH gradients AS (
    SELECT examples.scope_token, residuals.code_id, sum(on_grid(examples.scale * residuals.residual, 65536e0)) AS pull
    FROM {{ ref('examples') }} AS examples
    INNER JOIN {{ ref('residuals') }} AS residuals ON examples.example = residuals.example
    SEMI JOIN {{ ref('weights') }} AS known
        ON examples.scope_token = known.scope_token AND residuals.code_id = known.code_id
    WHERE examples.batch = {{ batch }}
    GROUP BY ALL
),

moved AS (
    SELECT weights.*, weights.strength * coalesce(gradients.pull, 0) AS gradient
    FROM {{ ref('weights') }} AS weights LEFT JOIN gradients USING (scope_token, code_id)
)

SELECT
    scope_token,
    code_id,
    strength,
    weight + strength * {{ rate }} * gradient / sqrt(moved.squares + gradient * gradient + {{ damping }}) AS weight,
    moved.squares + gradient * gradient AS squares
FROM moved
