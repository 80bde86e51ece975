-- What each token adds to each code's score. A kind's soft maximum, which no one token owns, is shared by
-- fourth powers.
WITH parts AS (
    SELECT
        matches.*,
        evidence.d * matches.share ** 4 / sum(to_units(matches.share ** 4)) OVER (
            PARTITION BY code_id, source
        ) * 1e12 AS d
    FROM {{ ref('token_matches') }} AS matches
    INNER JOIN {{ ref('evidence') }} AS evidence USING (posting_id, code_id, source)
)

SELECT
    parts.code_id,
    abs(source) AS kind,
    parts.token,
    max(parts.lift) AS lift,
    steady_sum(
        parts.scale * (parts.lift * weights.a + parts.share * weights.b + parts.profile * weights.c)
        + if(isfinite(parts.d), parts.d, 0) * weights.d
    ) AS weight
FROM parts
INNER JOIN {{ ref('blend_weights') }} AS weights USING (source)
WHERE weights.near_level = (SELECT any_value(queries.near_level) FROM {{ ref('chunk_queries') }} AS queries)
GROUP BY ALL
