-- One row for each scope. `novelty` is Good and Turing's chance that its next advert has a code that it has not seen.
SELECT
    scope_id,
    named.left_out,
    named.level,
    named.name,
    sum(priors.n_code)::INTEGER AS n_scope,
    (count(*) FILTER (priors.n_code = 1) + 0.5) / (n_scope + 1) AS novelty
FROM {{ ref('blend_priors') }} AS priors
INNER JOIN (SELECT DISTINCT scope_id, left_out, level, name FROM {{ ref('scope_cells') }}) AS named USING (scope_id)
GROUP BY scope_id, named.left_out, named.level, named.name
