-- The postings that go to the driver: all reviewed ones, and a `share` of those that came with a code, drawn by id.
SELECT * FROM {{ ref('merged') }}
WHERE
    (code IS NOT NULL AND in_sample(stable_hash(id), {{ share }}))
    OR id IN (SELECT reviews.id FROM {{ ref('reviews') }} AS reviews)
