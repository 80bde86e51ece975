-- What adds up to each code's score, which is the ln of its probability. The parts of its first score, which are its
-- tokens and its prior, count by the `slope` of the posting's situation. `calibration` is what is left: it turns
-- scores into probabilities that add up to 1 and hold on held-out postings.
WITH scored AS (
    SELECT
        features.code_id,
        scores.score - leaders.ln_total AS score,
        weights.first_score + if(posting.is_later, weights.later_score, 0)
        + skill_length(posting.n_skills) * weights.length_score AS slope,
        features.first_score + posting.ln_total AS first_sum,
        features.neighbour_share * weights.neighbour_share + features.neighbour_best * weights.neighbour_best
        + features.neighbour_vote * weights.neighbour_vote + features.neighbour_sector * weights.neighbour_sector
            AS of_neighbours,
        features.copy_share * weights.copy_share + features.copy_count * weights.copy_count
        + features.short_copy_share * weights.short_copy_share AS of_copies
    FROM {{ ref('final_features') }} AS features
    INNER JOIN {{ ref('final_scores') }} AS scores ON features.code_id = scores.code_id
    INNER JOIN {{ ref('weight_sets') }} AS weights ON features.set_id = weights.set_id
    CROSS JOIN {{ ref('situations') }} AS posting
    CROSS JOIN {{ ref('leaders') }} AS leaders
),

of_tokens AS (
    SELECT
        parts.code_id,
        shown.label AS kind,
        coalesce(shown.together, names.skill, nullif(tokens.token, ''), 'unknown') AS token,
        steady_sum(parts.part * scored.slope) AS weight
    FROM {{ ref('token_parts') }} AS parts
    INNER JOIN scored ON parts.code_id = scored.code_id
    SEMI JOIN {{ ref('shortlists') }} AS listed ON parts.code_id = listed.code_id
    INNER JOIN (SELECT unnest({{ shown }}, recursive := TRUE)) AS shown ON parts.kind = shown.kind
    LEFT JOIN {{ ref('skill_names') }} AS names ON parts.token_id = names.skill_id
    LEFT JOIN {{ ref('blend_tokens') }} AS tokens ON parts.token_id = tokens.token_id
    GROUP BY ALL
),

of_the_rest AS (
    SELECT
        code_id,
        unnest(['prior', 'neighbours', 'copies', 'calibration']) AS kind,
        NULL::VARCHAR AS token,
        unnest([
            slope * first_sum - coalesce(sums.weight, 0), of_neighbours, of_copies,
            score - slope * first_sum - of_neighbours - of_copies
        ]) AS weight
    FROM scored
    LEFT JOIN (SELECT code_id, steady_sum(weight) AS weight FROM of_tokens GROUP BY code_id) AS sums USING (code_id)
)

SELECT codes.code, parts.kind, parts.token, parts.weight
FROM (
    SELECT * FROM of_tokens
    UNION ALL
    SELECT * FROM of_the_rest
) AS parts
INNER JOIN {{ ref('blend_codes') }} AS codes ON parts.code_id = codes.code_id
WHERE parts.weight <> 0
