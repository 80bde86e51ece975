-- Each posting's k neighbours by Jaccard similarity: shared skills over all skills. A tie goes to the smaller id.
WITH sized AS (SELECT *, count(*) OVER (PARTITION BY id) AS n_skills FROM {{ ref('skills') }}),

asked AS MATERIALIZED (
    SELECT *, if(n_candidates = 0, '', group_code) AS pool_name FROM {{ ref('to_code') }} INNER JOIN sized USING (id)
    WHERE n_candidates <> 1
),

held AS MATERIALIZED (SELECT * FROM {{ ref('pool') }} INNER JOIN sized USING (id))

SELECT
    asked.id, asked.pool_name, held.id AS neighbour_id, held.code, asked.sector_code = held.sector_code AS same_sector,
    count(*) / (asked.n_skills + held.n_skills - count(*)) AS similarity,
    row_number() OVER (PARTITION BY asked.id ORDER BY similarity DESC, held.id ASC) AS nearness
FROM asked INNER JOIN held ON asked.pool_name = held.pool_name AND asked.skill = held.skill
GROUP BY asked.id, asked.pool_name, held.id, held.code, same_sector, asked.n_skills, held.n_skills
QUALIFY nearness <= {% if rescue %}if(asked.pool_name = '', {{ rescue_k }}, {{ k }}){% else %}{{ k }}{% endif %}
