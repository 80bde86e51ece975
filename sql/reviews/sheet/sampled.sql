-- A simple random sample of the undecided postings, in random order, so that its first rows are a sample too.
SELECT row_number() OVER (ORDER BY draw, id) AS place, posting_id, id, {{ run_id }} AS run_id, code, confidence
FROM (
    SELECT *, sample_draw({{ run_id }}, id) AS draw FROM {{ ref('undecided') }}
    ORDER BY draw, id
    LIMIT {{ size }}
) AS drawn
