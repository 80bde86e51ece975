-- A few of the demo's coded postings.
SELECT coded.general_id, postings.title, coded.cp2021_id_level_5 AS code, names.code_name, coded.confidence
FROM coded_postings AS coded
INNER JOIN postings ON coded.general_id = postings.general_id
INNER JOIN (SELECT DISTINCT cp2021_id_level_5 AS code, cp2021_level_5 AS code_name FROM postings) AS names
    ON coded.cp2021_id_level_5 = names.code
WHERE coded.method <> 'given'
ORDER BY coded.general_id
LIMIT 5
