-- One row: how many codes have no known levels or are not in the classification, and how deep they go.
SELECT
    count(*) AS n_codes,
    count(*) - count(levels) AS n_unknown,
    min(code) FILTER (levels IS NULL) AS example,
    count(*) FILTER (NOT is_listed) AS n_unlisted,
    min(code) FILTER (NOT is_listed) AS unlisted,
    max(len(levels)) AS deepest
FROM {{ ref('code_levels') }}
