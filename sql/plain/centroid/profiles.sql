-- Each candidate's profile t over all skills: its smoothed shares of them, shrunk toward those of its group.
{% set of_others = distance == 'complement_nb' %}
WITH counts AS (
    SELECT group_code, code, skill, count(*) AS m FROM {{ ref('postings') }} INNER JOIN {{ ref('skills') }} USING (id)
    WHERE code IS NOT NULL AND group_code IN (SELECT group_code FROM {{ ref('to_code') }})
    GROUP BY ALL
),

cells AS (
    SELECT
        group_code, code, skill,
        {{ smooth_alpha }} + sum(coalesce(m, 0)) OVER (PARTITION BY group_code, skill) AS of_group,
        {% if of_others %}
        of_group - coalesce(m, 0) + (n_candidates - 1) * {{ smooth_alpha }} AS own,  -- those of the other candidates
        sum(n) OVER (PARTITION BY group_code, skill) - n AS support
        {% else %}
        coalesce(m, 0) + {{ smooth_alpha }} AS own, n AS support
        {% endif %}
    FROM {{ ref('candidates') }} CROSS JOIN (SELECT DISTINCT skill FROM {{ ref('skills') }}) AS vocabulary
    LEFT JOIN counts USING (group_code, code, skill)
    WHERE n_candidates > 1 AND group_code IN (SELECT group_code FROM {{ ref('to_code') }})
)

SELECT
    group_code, code, skill,
    (support * own / fsum(own) OVER pair + {{ shrink_beta }} * of_group / fsum(of_group) OVER pair)
    / (support + {{ shrink_beta }}) AS t
FROM cells
WINDOW pair AS (PARTITION BY group_code, code)
