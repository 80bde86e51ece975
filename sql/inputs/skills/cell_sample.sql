-- Up to `size` of the cells, drawn by their text. One blank cell stands for the rows of all the others.
WITH drawn AS MATERIALIZED (
    SELECT spelling, n_rows FROM {{ ref('source') }}
    WHERE spelling <> ''
    ORDER BY stable_hash(spelling), spelling
    LIMIT {{ size }}
)

SELECT * FROM drawn
UNION ALL
SELECT '', (coalesce(sum(n_rows), 0) - (SELECT coalesce(sum(drawn.n_rows), 0) FROM drawn))::BIGINT
FROM {{ ref('source') }}
WHERE spelling IS NOT NULL
