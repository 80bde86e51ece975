-- One row: how many codes have no known levels, and how deep the others go.
SELECT
    count(*) AS n_codes,
    count(*) - count(levels) AS n_unknown,
    min(code) FILTER (levels IS NULL) AS example,
    max(len(levels)) AS deepest
FROM {{ ref('code_levels') }}
