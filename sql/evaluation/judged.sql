-- The labelled postings, each with its advert, which is known by its first copy.
SELECT
    labels.* EXCLUDE (copy_key, is_short),
    coalesce(sets.first_id, labels.posting_id) AS advert_id,
    coalesce(sets.n_copies > 1 AND sets.last_id = labels.posting_id, FALSE) AS is_last_copy
FROM {{ ref('keyed_labels') }} AS labels
LEFT JOIN {{ ref('copy_sets') }} AS sets ON labels.copy_key = sets.copy_key
