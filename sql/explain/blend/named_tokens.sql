-- What each skill, word or value adds to each code. It is telling if it is commoner with that code than with others.
SELECT
    codes.code,
    kinds.name AS kind,
    coalesce(names.skill, nullif(said.token, ''), 'unknown') AS token,
    max(said.lift) >= 0.1 AS is_telling,
    steady_sum(said.weight) AS total
FROM {{ ref('token_weights') }} AS said
INNER JOIN (SELECT unnest({{ kinds }}, recursive := TRUE)) AS kinds ON said.kind = kinds.kind
INNER JOIN {{ ref('blend_codes') }} AS codes ON said.code_id = codes.code_id
LEFT JOIN {{ ref('skill_names') }} AS names ON if(said.kind = 1, said.token, NULL) = names.skill_id::VARCHAR
GROUP BY ALL
