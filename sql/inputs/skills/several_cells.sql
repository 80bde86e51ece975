-- One row: how many ids there are, and how many have several different cells, if a separator is in doubt.
WITH ids AS (
    SELECT min(content) <> max(content) AS has_several
    FROM (
        SELECT id, hash(list_sort(string_split(replace(replace(skill, ' ', ''), chr(13), ''), separator))) AS content
        FROM {{ ref('picked_skills') }}
        CROSS JOIN (SELECT separator FROM {{ ref('likely_separator') }} WHERE NOT is_certain) AS only_in_doubt
        WHERE skill IS NOT NULL
    ) AS cells
    GROUP BY id
)

SELECT count(*) AS n_ids, count(*) FILTER (has_several) AS n_with_several FROM ids
