-- One row: what is known of the posting.
SELECT
    posting.id,
    posting.code AS given,
    posting.given_code AS set_aside,
    posting.group_code || coalesce(' (' || labels.label || ')', '') AS "group",
    posting.sector_code AS sector,
    (
        SELECT string_agg(names.skill, ', ' ORDER BY names.skill) FROM {{ ref('skill_names') }} AS names
        WHERE list_contains(posting.skill_ids, names.skill_id)
    ) AS skills,
    left(concat_ws(' / ', NULL{% for n in range(1, texts + 1) %}, posting.text_{{ n }}{% endfor %}), 300) AS text,
    asks.near_level
FROM {{ ref('explained_posting') }} AS posting
INNER JOIN {{ ref('asks') }} AS asks ON posting.posting_id = asks.posting_id
LEFT JOIN {{ ref('labels') }} AS labels ON labels.kind = 'group' AND posting.group_code = labels.code
