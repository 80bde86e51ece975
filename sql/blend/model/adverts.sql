-- The postings that are learned, with their cells.
SELECT
    labelled.* EXCLUDE (code, source_name, given_code, last_seen, group_code, parent_code),
    placed.group_code,
    placed.code_id,
    placed.draw,
    placed.held_in,
    cells.cell_id
FROM {{ ref('labelled') }} AS labelled
INNER JOIN {{ ref('placed') }} AS placed ON labelled.posting_id = placed.posting_id
INNER JOIN {{ ref('cells') }} AS cells
    ON
        placed.held_in IS NOT DISTINCT FROM cells.held_in AND placed.code_id = cells.code_id
        AND placed.group_code IS NOT DISTINCT FROM cells.group_code
        AND placed.parent_code IS NOT DISTINCT FROM cells.parent_code
WHERE placed.is_learned
