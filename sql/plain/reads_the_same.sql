-- Whether the plain reading of the sources gives just the postings and skills that the full one does.
WITH plain_skills AS (
    SELECT id, skill FROM {{ ref('skills') }} SEMI JOIN {{ ref('postings') }} USING (id)
    UNION ALL
    SELECT DISTINCT NULL, skill FROM {{ ref('skills') }}
)

SELECT
    (SELECT sum(hash(id, group_code, code, sector_code)) FROM {{ ref('postings') }})
    = (SELECT sum(hash(id, group_code, code, sector_code)) FROM {{ ref('cleaned_postings') }})
    AND (SELECT sum(hash(id, skill)) FROM plain_skills)
    = (SELECT sum(hash(id, lower(skill))) FROM {{ ref('cleaned_skills') }}) AS is_same
