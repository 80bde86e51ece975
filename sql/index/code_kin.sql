-- Each code's `kin`: a number for the codes that share two thirds of its levels.
SELECT code_id, dense_rank() OVER (ORDER BY coalesce(levels[(2 * len(levels) + 2) // 3], code))::INTEGER AS kin
FROM (SELECT *, shape_levels(code) AS levels FROM {{ ref('blend_codes') }}) AS shaped
