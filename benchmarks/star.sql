-- The window as the itaposts star schema, with its eight covariates and a title. Each hints at the true code.
CREATE TEMP MACRO draw(val, purpose, n) AS (md5_number_lower(concat(val, ':', purpose)) % n)::INTEGER;

CREATE TEMP MACRO word(number) AS translate(left(md5(number::VARCHAR), 5 + number % 5), '0123456789', 'oilrustnmp');

CREATE TEMP MACRO typical(id, code, purpose, n_usual, n_all) AS
draw(if(draw(id, purpose, 10) < 6, concat(code, draw(id, purpose || '+', n_usual)), id), purpose, n_all)::VARCHAR;

CREATE TEMP MACRO name_of(code, variant) AS
word(draw(concat(code, variant // 3), 'noun', 1500)) || ' ' || word(draw(concat(code, variant), 'field', 4000));

CREATE TABLE fact_postings AS
SELECT
    strftime(grab_date, 'ITC4_%Y_%-m') AS snapshot_id,
    general_id,
    grab_date,
    idesco_level_5,
    cp2021_id_level_5,
    idsector,
    source,
    'Company ' || typical(general_id, code, 'company', 40, 60000) AS companyname,
    typical(general_id, code, 'city', 30, 1500) AS idcity,
    typical(general_id, code, 'contract', 1, 4) AS idcontract,
    typical(general_id, code, 'education', 2, 8) AS ideducational_level,
    typical(general_id, code, 'experience', 2, 8) AS idexperience,
    typical(general_id, code, 'hours', 1, 3) AS idworking_hours,
    typical(general_id, code, 'salary', 3, 14) AS idsalary,
    concat_ws(
        ' ',
        name_of(if(draw(general_id, 'vague', 4) = 0, idesco_level_5, code), draw(general_id, 'variant', 9)),
        if(draw(general_id, 'longer', 3) = 0, word(5000 + draw(general_id, 'place', 300)), NULL)
    ) AS title
FROM (
    SELECT postings.*, coalesce(truth.code, postings.cp2021_id_level_5) AS code
    FROM postings LEFT JOIN truth ON postings.general_id = truth.general_id
) AS known
ORDER BY general_id;

CREATE TABLE dim_esco_skill AS
SELECT 'KS' || row_number() OVER (ORDER BY label) AS idescoskill_level_3, label AS esco_v010200_label
FROM (SELECT DISTINCT escoskill_level_3 AS label FROM skills) AS labels;

CREATE TABLE fact_skills AS
SELECT snapshot_id, general_id, idescoskill_level_3
FROM skills
INNER JOIN dim_esco_skill ON escoskill_level_3 = esco_v010200_label
INNER JOIN fact_postings USING (general_id)
ORDER BY general_id;

CREATE TABLE dim_esco_occupation AS
SELECT DISTINCT idesco_level_5, name_of(idesco_level_5, 0) AS esco_level_5, idesco_level_4 FROM postings;

CREATE TABLE dim_cp2021 AS
SELECT DISTINCT cp2021_id_level_5, name_of(cp2021_id_level_5, 0) AS cp2021_level_5, cp2021_id_level_4, cp2021_id_level_3
FROM postings
WHERE cp2021_id_level_5 <> '';

DROP TABLE postings;
DROP TABLE skills;
