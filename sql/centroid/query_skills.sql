-- Each posting's skills, with their share `p` of its squared weights, which add up to `mass`.
WITH carried AS NOT MATERIALIZED (
    SELECT posting_id, pool_id, len(skill_ids)::DOUBLE AS n_skills, unnest(skill_ids) AS skill_id
    FROM {{ ref('chunk_queries') }}
)

SELECT posting_id, pair_key(pool_id, skill_id) AS group_skill, n_skills AS mass, 1 / n_skills AS p
FROM carried
WHERE {{ distance }} NOT IN ('tfidf_cosine', 'balassa_cosine')
UNION ALL
SELECT
    posting_id,
    pair_key(pool_id, skill_id),
    (sum(weight) OVER (PARTITION BY posting_id))::DOUBLE AS all_weight,
    if(all_weight > 0, weight::DOUBLE / all_weight, 0)
FROM carried INNER JOIN {{ ref('skill_weights') }} USING (skill_id)
WHERE {{ distance }} IN ('tfidf_cosine', 'balassa_cosine')
