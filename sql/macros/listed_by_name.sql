-- The groups of an optional table.
SELECT group_code, parent_code FROM {{ source }}
WHERE {{ name }} IS NOT NULL
