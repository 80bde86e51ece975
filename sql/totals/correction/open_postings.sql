-- The imputed postings that could have any code. `n_copies` is how many of them err together with each.
SELECT
    keyed.posting_id,
    keyed.group_code,
    keyed.source_name,
    1 + coalesce(reposted.n_copies - 1, 0) * togetherness AS n_copies
FROM {{ ref('keys') }} AS keyed
LEFT JOIN (SELECT * FROM {{ ref('copy_sets') }} WHERE n_copies > 1) AS reposted ON keyed.copy_key = reposted.copy_key
CROSS JOIN {{ ref('togetherness') }}
