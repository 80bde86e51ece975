-- The groups of an optional table.
SELECT group_code FROM {{ source }}
WHERE {{ name }} IS NOT NULL
