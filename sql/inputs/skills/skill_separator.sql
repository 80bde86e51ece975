-- One row, if the cells are lists of skills. A cell is one skill where ids have several different ones: most ids, or
-- a larger share of them than the share of cells with the separator. Commas occur in names, so they are never guessed.
WITH example AS (
    SELECT left(arg_min(spelling, (-n_rows, spelling)), 120) AS cell
    FROM {{ ref('cell_sample') }} CROSS JOIN {{ ref('likely_separator') }}
    WHERE contains(spelling, if(separator = ',', ',', '{'))
)

SELECT
    CASE
        WHEN separator = ',' AND NOT is_certain
            THEN error(format(
                    'sqlcoder: column "{}" seems to hold several skills in a cell, such as "{}". '
                    || 'Pass --skill-separator "," if commas part them, or --skill-separator none if not.',
                    {{ column_name }}, cell
                ))
        WHEN separator = 'list' AND regexp_matches(cell, '^\s*\[\s*\{')
            THEN error(format(
                    'sqlcoder: column "{0}" holds records, such as {1}. Pick one of their fields: --skill {0}.{2}',
                    {{ column_name }}, cell, regexp_extract(cell, '\w+')
                ))
        ELSE separator
    END AS separator
FROM {{ ref('likely_separator') }} CROSS JOIN example
WHERE is_certain OR (SELECT sum(n_with_several) / sum(n_ids) FROM {{ ref('several_cells') }}) < least(share, 0.5)
