-- What each token adds to each code's first score. A peak, which no one token owns, is shared by fourth powers.
WITH peaks AS (
    SELECT source_of(kinds.kind_id, prefix(sets.evidence, 'wide_')) AS source_id, kinds.kind, kinds.is_single, sets.peak
    FROM {{ ref('weight_sets') }} AS sets
    INNER JOIN {{ ref('blend_kinds') }} AS kinds ON sets.evidence IN ('near_' || kinds.kind, 'wide_' || kinds.kind)
    WHERE sets.near_level IN (SELECT queries.near_level FROM {{ ref('chunk_queries') }} AS queries)
),

matches AS (
    SELECT *, sum(fourth_power(share)) OVER (PARTITION BY code_id, source_id) AS all_powers
    FROM {{ ref('token_matches') }} INNER JOIN peaks USING (source_id)
)

SELECT
    code_id,
    kind,
    token_id,
    scale * weight
    + if(is_single OR all_powers = 0, 0, peak * peak_of(all_powers) * fourth_power(share) / all_powers) AS part
FROM matches
