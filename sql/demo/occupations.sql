-- The demo's invented occupations, each with its stretch of the interval from 0 to 1.
SELECT
    * REPLACE (string_split(titles, '|') AS titles, string_split(skills, '|') AS skills),
    sum(weight::INTEGER) OVER (ORDER BY code) / sum(weight::INTEGER) OVER () AS upto,
    flatten(list(string_split(listed.skills, '|') ORDER BY code) OVER (PARTITION BY esco)) AS group_skills,
    flatten(list(string_split(listed.titles, '|') ORDER BY code) OVER (PARTITION BY esco)) AS group_titles
FROM read_csv({{ path }}, all_varchar = TRUE, header = TRUE, delim = ',') AS listed
