-- One weight for each scope, token and code: its features times their weights. Where a posting has one token of a
-- kind, the peak is that token's too, and is folded in. `share` is kept for the other peaks, and to choose candidates.
WITH weights AS MATERIALIZED (
    SELECT pair_key(scopes.scope_id, kinds.kind_id) AS scope_kind, kinds.is_single, sets.*
    FROM {{ ref('read_scopes') }} AS scopes
    CROSS JOIN {{ ref('blend_kinds') }} AS kinds
    INNER JOIN {{ ref('weight_sets') }} AS sets
        ON
            scopes.left_out = sets.left_out AND scopes.level = sets.near_level
            AND scopes.reach || '_' || kinds.kind = sets.evidence
)

SELECT
    features.scope_id,
    features.token_id,
    features.code_id,
    features.lift * weights.lift + features.share * weights.share + features.profile * weights.profile
    + features.fitted * weights.fitted
    + if(weights.is_single, peak_of(fourth_power(features.share)) * weights.peak, 0) AS weight,
    features.share
FROM {{ ref('read_features') }} AS features
INNER JOIN weights ON pair_key(features.scope_id, features.kind_id) = weights.scope_kind
