-- The official crosswalk, with each code's odds against all that it does not list. Those get a fifth.
SELECT group_code, code_id, 4 / count(*) OVER (PARTITION BY group_code) AS odds
FROM {{ ref('official_codes') }} INNER JOIN {{ ref('blend_codes') }} USING (code)
