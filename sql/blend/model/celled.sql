-- The labelled postings with their cells.
SELECT labelled.*, cells.cell_id
FROM {{ ref('blend_labelled') }} AS labelled
INNER JOIN {{ ref('cells') }} AS cells
    ON
        labelled.held_in = cells.held_in AND labelled.code_id = cells.code_id
        AND labelled.group_code IS NOT DISTINCT FROM cells.group_code
        AND labelled.parent_code IS NOT DISTINCT FROM cells.parent_code
