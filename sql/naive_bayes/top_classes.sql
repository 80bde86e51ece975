-- Each unmapped group's best classes. Ranks go by log score, as probabilities underflow to 0, then by smaller code.
WITH relative AS (
    SELECT *, score - max(score) OVER (PARTITION BY group_code) AS gap FROM {{ ref('class_scores') }}
)

SELECT
    group_code,
    code AS cod_3,
    label AS nome_3,
    exp(gap) / (sum(to_units(exp(gap))) OVER (PARTITION BY group_code) / 1e12) AS probability,
    row_number() OVER (PARTITION BY group_code ORDER BY round(gap, 8) DESC, code ASC) AS rank,
    n_postings,
    n_skills
FROM relative
QUALIFY rank <= {{ top_k }}
ORDER BY group_code, rank
