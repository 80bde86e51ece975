-- The postings of which the index can say something, and by what: a title or, if no labelled posting is in their group,
-- that group's name and its row in the official crosswalk, or else its parent's. A group in words is its own name.
-- A title is not looked up if the labels give its posting a confidence of `index_under` or more.
WITH names AS (SELECT group_code, min(label) AS label FROM {{ ref('group_names') }} GROUP BY group_code),

listed AS (SELECT DISTINCT group_code FROM {{ ref('index_official') }}),

unseen AS (
    SELECT
        titled.posting_id,
        lower(coalesce(names.label, if(regexp_matches(titled.group_code, '\pL{4}'), titled.group_code, NULL))) AS name,
        coalesce(own.group_code, parent.group_code) AS official_group
    FROM {{ ref('titled') }} AS titled
    SEMI JOIN (SELECT posting_id FROM {{ ref('situations') }} WHERE is_unseen) AS situations USING (posting_id)
    LEFT JOIN names ON titled.group_code = names.group_code
    LEFT JOIN listed AS own ON titled.group_code = own.group_code
    LEFT JOIN listed AS parent ON titled.parent_code = parent.group_code
)

SELECT posting_id, titled.title, unseen.name, unseen.official_group
FROM {{ ref('titled') }} AS titled
SEMI JOIN (SELECT posting_id FROM {{ ref('situations') }} WHERE is_unseen OR confidence < {{ index_under }}) AS doubtful
    USING (posting_id)
LEFT JOIN unseen USING (posting_id)
WHERE coalesce(titled.title, unseen.name, unseen.official_group) IS NOT NULL
