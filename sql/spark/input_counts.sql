-- One row: the step `inputs/input_counts` for all the pieces.
SELECT
    coalesce(sum(COLUMNS(lambda name: name NOT LIKE 'first%')), 0)::BIGINT,
    min(COLUMNS(lambda name: name LIKE 'first%'))
FROM {{ ref('parts') }}
