-- Each code's `kin`: the codes that share two thirds of its levels. With it come the labelled postings of the code and
-- of its kin, in the model and without each fold.
WITH kin AS (
    SELECT code_id, dense_rank() OVER (ORDER BY coalesce(levels[(2 * len(levels) + 2) // 3], code))::INTEGER AS kin
    FROM (SELECT *, shape_levels(code) AS levels FROM {{ ref('blend_codes') }}) AS shaped
),

everyone AS (
    SELECT left_out, scope_id FROM {{ ref('blend_scopes') }} WHERE level = 'all'
    UNION ALL
    SELECT 0, NULL WHERE NOT EXISTS (SELECT 1 FROM {{ ref('blend_scopes') }})
)

SELECT
    left_out,
    code_id,
    kin,
    coalesce(priors.n_code, 0) AS n_code,
    sum(coalesce(priors.n_code, 0)) OVER (PARTITION BY left_out, kin)::INTEGER AS n_kin
FROM kin CROSS JOIN everyone
LEFT JOIN {{ ref('blend_priors') }} AS priors USING (scope_id, code_id)
