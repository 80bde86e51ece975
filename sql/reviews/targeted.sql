-- The reviewed postings that were picked, and not drawn at random. They train the model, but they stand for no others,
-- in totals or in tests. Those that had a code from the vendor are not among them, and those that have departed are.
SELECT merged.posting_id, merged.group_code, merged.source_name, reviews.code, TRUE AS is_present
FROM {{ ref('merged') }} AS merged INNER JOIN {{ ref('reviews') }} AS reviews ON merged.id = reviews.id
WHERE merged.code IS NULL AND NOT reviews.is_sampled
UNION ALL
SELECT posting_id, group_code, NULL, code, FALSE FROM {{ ref('departed') }}
