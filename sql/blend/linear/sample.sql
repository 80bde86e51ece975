-- The adverts from which the linear model learns: a share of those whose near scope leaves it a say.
SELECT * FROM {{ ref('adverts') }} AS adverts
ANTI JOIN (
    SELECT name FROM {{ ref('blend_scopes') }}
    WHERE left_out = 0 AND level = 'group' AND reach = 'near' AND wide_id IS NULL
) AS large ON adverts.group_code = large.name
WHERE in_sample(draw // 1000003, {{ share }})
