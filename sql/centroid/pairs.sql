-- The profiles' index: one row for each (group, code) with enough labelled postings.
SELECT
    group_code,
    code,
    row_number() OVER (ORDER BY group_code, code)::INTEGER AS pair_id,
    dense_rank() OVER (ORDER BY group_code)::INTEGER AS group_id,
    n::INTEGER AS n_c
FROM {{ ref('candidates') }}
