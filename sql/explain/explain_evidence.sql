-- For each candidate, six skills, words or values that are commoner with it than with others, and that raise its score
-- most above the other candidates' mean.
WITH named AS (
    SELECT
        likely.rank,
        likely.code,
        kinds.name AS kind,
        coalesce(names.skill, nullif(said.token, ''), 'unknown') AS token,
        max(said.lift) AS lift, steady_sum(said.weight) AS total
    FROM {{ ref('token_weights') }} AS said
    INNER JOIN (SELECT unnest({{ kinds }}, recursive := TRUE)) AS kinds ON said.kind = kinds.kind
    INNER JOIN {{ ref('blend_codes') }} AS codes ON said.code_id = codes.code_id
    INNER JOIN {{ ref('probabilities') }} AS likely ON codes.code = likely.code
    LEFT JOIN {{ ref('skill_names') }} AS names ON if(said.kind = 1, said.token, NULL) = names.skill_id::VARCHAR
    WHERE likely.rank <= 5
    GROUP BY ALL
),

contrasted AS (
    SELECT
        *,
        total - (sum(to_units(total)) OVER (PARTITION BY kind, token) / 1e12 - total)
        / (SELECT greatest(least(count(*), 5) - 1, 1) FROM {{ ref('probabilities') }}) AS weight
    FROM named
)

SELECT code, kind, token, weight
FROM contrasted
WHERE weight >= 0.005 AND lift >= 0.1
QUALIFY row_number() OVER (PARTITION BY rank ORDER BY weight DESC, kind ASC, token ASC) <= 6
ORDER BY rank ASC, weight DESC, kind ASC, token ASC
