-- The rows in which someone wrote a decision. An id loses the apostrophe that kept a spreadsheet from running it.
SELECT
    if(id[1] = chr(39) AND looks_like_formula(id[2:]), id[2:], id) AS id,
    row_number::BIGINT AS row_number,
    single_spaced(cell) AS cell,
    suggestion IS NOT NULL AS has_suggestion
FROM {{ ref('picked') }}
WHERE unless_missing(single_spaced(cell)) IS NOT NULL
