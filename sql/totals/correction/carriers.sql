-- The first rows of the probabilities, each with a piece of the correction.
SELECT
    posting_id,
    code,
    ({{ pieces }}::VARCHAR[])[row_number() OVER (ORDER BY posting_id ASC, probability DESC, code ASC)] AS correction
FROM (
    SELECT * FROM {{ ref('likely_codes') }}
    ORDER BY posting_id ASC, probability DESC, code ASC
    LIMIT {{ pieces | length }}
) AS first_rows
