-- Variations of a window that nothing was tuned for. speed.py runs one block on a copy of the window.

-- shape: one_group
UPDATE postings SET idesco_level_5 = 'all' WHERE idesco_level_5 <> 'Unclassifiable';

-- shape: long_sets
-- Each posting also gets the skills of the next two in its group.
CREATE OR REPLACE TABLE skills AS
WITH lenders AS (
    SELECT general_id, unnest([general_id, lead(general_id, 1) OVER line, lead(general_id, 2) OVER line]) AS lender
    FROM postings
    WINDOW line AS (PARTITION BY idesco_level_5 ORDER BY general_id)
)

SELECT DISTINCT lenders.general_id, skills.escoskill_level_3
FROM lenders INNER JOIN skills ON lenders.lender = skills.general_id
ORDER BY lenders.general_id;

-- shape: reposts
-- Every advert is reposted under up to a thousand ids of its group.
CREATE OR REPLACE TABLE skills AS
WITH placed AS (
    SELECT
        general_id,
        idesco_level_5,
        row_number() OVER (PARTITION BY idesco_level_5 ORDER BY general_id) // 1000 AS run
    FROM postings
),

lenders AS (
    SELECT general_id, min(general_id) OVER (PARTITION BY idesco_level_5, run) AS lender FROM placed
)

SELECT lenders.general_id, skills.escoskill_level_3
FROM lenders INNER JOIN skills ON lenders.lender = skills.general_id
ORDER BY lenders.general_id;

-- shape: free_text
-- Six spellings of each skill, one of them usual, make a vocabulary of 10,000.
UPDATE skills
SET escoskill_level_3 = escoskill_level_3 || ' ' || greatest(
    (md5_number_lower(general_id || escoskill_level_3) % 12)::INTEGER, 6
);

-- shape: naukri
-- Real free-text skills, about 10,000 of them. The 15,707 postings are too few to time, so each comes 16 times, and
-- a copy lacks a quarter of the skills.
CREATE OR REPLACE TABLE postings AS
SELECT
    concat(naukri.id, '-', copies.number) AS general_id,
    naukri.functional_area AS idesco_level_5,
    naukri.industry AS idsector,
    if(naukri.fold < 2, '', naukri.role) AS cp2021_id_level_5
FROM read_parquet('naukri_postings.parquet') AS naukri CROSS JOIN range(16) AS copies (number);

CREATE OR REPLACE TABLE skills AS
SELECT concat(naukri.id, '-', copies.number) AS general_id, naukri.skill AS escoskill_level_3
FROM read_parquet('naukri_skills.parquet') AS naukri CROSS JOIN range(16) AS copies (number)
WHERE copies.number = 0 OR md5_number_lower(general_id || naukri.skill) % 4 > 0;
