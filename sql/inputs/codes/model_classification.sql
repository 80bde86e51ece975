-- The classification's columns that were read, as a saved model keeps them.
SELECT DISTINCT {{ columns | map('identifier') | join(', ') }} FROM {{ ref('picked_classification') }}
WHERE code IS NOT NULL
