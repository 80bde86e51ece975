-- One row: what is known of the posting, and the code that it gets.
SELECT
    posting.id,
    posting.given,
    posting.id IN (SELECT reviews.id FROM {{ ref('reviews') }} AS reviews) AS is_reviewed,
    posting.given_code AS set_aside,
    posting.group_code || coalesce(' (' || labels.label || ')', '') AS "group",
    posting.sector_code AS sector,
    (
        SELECT string_agg(names.skill, ', ' ORDER BY names.skill) FROM {{ ref('skill_names') }} AS names
        WHERE list_contains(posting.skill_ids, names.skill_id)
    ) AS skills,
    left(concat_ws(' / ', NULL{% for n in range(1, texts + 1) %}, posting.text_{{ n }}{% endfor %}), 300) AS text,
    chosen.code,
    chosen.confidence,
    chosen.method
FROM {{ ref('explained_posting') }} AS posting
LEFT JOIN {{ ref('predictions') }} AS chosen ON posting.posting_id = chosen.posting_id
LEFT JOIN {{ ref('labels') }} AS labels ON labels.kind = 'group' AND posting.group_code = labels.code
