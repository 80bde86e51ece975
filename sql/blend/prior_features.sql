-- What is known of each candidate before the posting's evidence, as two more sources.
-- `counted` (source 1000) is for real codes: how common it is near and wide, whether it is near at all, and in the
-- head.
-- `other` (source 1001) is for code 0: a constant, the near scope's novelty and size, and whether the group is unseen.
SELECT
    candidates.posting_id,
    candidates.code_id,
    candidates.evidence,
    queries.near_level,
    if(candidates.code_id = 0, 1001, 1000)::SMALLINT AS source,
    if(candidates.code_id = 0, 1, ln(coalesce(near.n_c, 0.3) / scopes.n_scope)) AS a,
    if(candidates.code_id = 0, ln(scopes.novelty), coalesce(ln(wide.n_c / wide_scopes.n_scope) / 3, 0)) AS b,
    if(candidates.code_id = 0, ln(scopes.n_scope) / 3, (near.n_c IS NULL)::INTEGER) AS c,
    if(candidates.code_id = 0, queries.is_unseen, coalesce(near.is_head, FALSE))::DOUBLE AS d
FROM {{ ref('candidate_evidence') }} AS candidates
INNER JOIN {{ ref('chunk_queries') }} AS queries ON candidates.posting_id = queries.posting_id
INNER JOIN {{ ref('blend_scopes') }} AS scopes ON queries.near_id = scopes.scope_id
LEFT JOIN {{ ref('blend_scopes') }} AS wide_scopes ON queries.wide_id = wide_scopes.scope_id
LEFT JOIN {{ ref('blend_priors') }} AS near
    ON pair_key(queries.near_id, candidates.code_id) = pair_key(near.scope_id, near.code_id)
LEFT JOIN {{ ref('blend_priors') }} AS wide
    ON pair_key(queries.wide_id, candidates.code_id) = pair_key(wide.scope_id, wide.code_id)
