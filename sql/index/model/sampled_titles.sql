-- Some of the postings' distinct titles, from which to learn what is noise.
SELECT title AS text FROM (SELECT DISTINCT title FROM {{ ref('titled') }} WHERE title IS NOT NULL) AS titles
ORDER BY stable_hash(title)
LIMIT {{ size }}
