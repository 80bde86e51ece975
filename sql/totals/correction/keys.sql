-- What tells the copies among the imputed postings. Those that came with a coarser code are left out.
SELECT posting_id, group_code, source_name, copy_key, is_short, NULL::DATE AS first_seen
FROM {{ ref('keyed') }}
WHERE given_code IS NULL OR NOT list_contains({{ coarse_codes }}::VARCHAR[], given_code)
