-- One row, if the cells look like lists of skills: 'list' for brackets, or the character that parts them.
-- A rare one in a source with many rows for each posting is part of a skill's name.
WITH sampled AS (SELECT trim(spelling) AS spelling, n_rows FROM {{ ref('cell_sample') }}),

sizes AS (SELECT sum(n_rows) FILTER (spelling IS NOT NULL) AS n_skill_rows FROM sampled),

shares AS (
    SELECT
        sum(n_rows) AS n_cells,
        sum(n_rows * is_bracketed(spelling)::INTEGER) / n_cells AS lists,
        sum(n_rows * contains(spelling, '|')::INTEGER) / n_cells AS bars,
        sum(n_rows * contains(spelling, ';')::INTEGER) / n_cells AS semicolons,
        sum(n_rows * contains(spelling, ',')::INTEGER) / n_cells AS commas,
        sum(n_rows * regexp_matches(spelling, '\S\s*\n\s*\S')::INTEGER) / n_cells AS line_breaks,
        (SELECT count(*) FROM {{ ref('posting_rows') }}) AS n_posting_rows
    FROM sampled
    WHERE unless_missing(nullif(spelling, '')) IS NOT NULL
),

guessed AS (
    SELECT
        CASE
            WHEN lists > 0.5 THEN 'list'
            WHEN {{ named }} IS NOT NULL THEN {{ named }}
            WHEN line_breaks > greatest(0.5, bars, semicolons) THEN chr(10)
            WHEN bars > 0 AND bars >= greatest(semicolons, commas) / 2 THEN '|'
            WHEN semicolons > 0 AND semicolons >= commas / 2 THEN ';'
            WHEN commas > 1 / 3 THEN ','
        END AS separator,
        CASE separator WHEN '|' THEN bars WHEN ';' THEN semicolons WHEN ',' THEN commas ELSE line_breaks END AS share,
        separator = 'list' OR {{ named }} IS NOT NULL AS is_certain,
        n_skill_rows > 2 * n_posting_rows AS has_many_rows
    FROM shares CROSS JOIN sizes
)

SELECT separator, share, is_certain FROM guessed
WHERE separator IS NOT NULL AND (is_certain OR share > 0.1 OR NOT has_many_rows)
