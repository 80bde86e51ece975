-- The full codes under each coarser one, whether or not the classification lists that.
SELECT unnest(list_distinct(list_concat(levels, shape_levels(code)))) AS coarse_code, code
FROM {{ ref('full_codes') }}
WHERE code = full_code
