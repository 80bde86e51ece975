-- An index's distinct titles. A cell may hold several, parted by line breaks, semicolons, bars or slashes.
SELECT DISTINCT code, single_spaced(title) AS title
FROM (
    SELECT code, unnest(slashed_forms(listed)) AS title
    FROM (SELECT code, unnest(regexp_split_to_array(cell, '[;|\n\r]')) AS listed FROM {{ ref('source') }}) AS cells
) AS forms
WHERE unless_missing(single_spaced(title)) IS NOT NULL AND code IS NOT NULL
