-- The labelled postings with what they share with their copies. Of copies with one code, only one `is_learned`.
-- Samples go by `draw`, which does not change when an advert is posted again.
WITH firsts AS (
    SELECT min(posting_id) AS posting_id
    FROM {{ ref('labels') }}
    SEMI JOIN (SELECT copy_key FROM {{ ref('copy_sets') }} WHERE n_copies > 1) AS reposted USING (copy_key)
    GROUP BY copy_key, code_id, variant
)

SELECT
    labels.posting_id,
    labels.code_id,
    labels.group_code,
    labels.parent_code,
    labels.is_short,
    sets.copy_key,
    coalesce(sets.first_posted, labels.first_seen) AS first_posted,
    coalesce(sets.copy_key, stable_hash(labels.id)) AS draw,
    coalesce(labels.text_draw, draw) AS fold_draw,
    coalesce(sets.n_copies > 1, FALSE) AS is_reposted,
    is_reposted AND labels.posting_id = sets.last_id AS is_last_copy,
    NOT is_reposted OR firsts.posting_id IS NOT NULL AS is_learned,
    lasts.posting_id IS NOT NULL AS is_last_learned
FROM {{ ref('labels') }} AS labels
LEFT JOIN {{ ref('copy_sets') }} AS sets ON labels.copy_key = sets.copy_key
LEFT JOIN firsts ON labels.posting_id = firsts.posting_id
LEFT JOIN firsts AS lasts ON sets.last_id = lasts.posting_id
