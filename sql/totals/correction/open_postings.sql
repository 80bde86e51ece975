-- The imputed postings that could have any code. `n_others` is how many more of them are the same advert.
SELECT
    keyed.posting_id,
    keyed.group_code,
    keyed.source_name,
    coalesce(reposted.n_copies - 1, 0) AS n_others
FROM {{ ref('keys') }} AS keyed
LEFT JOIN (SELECT * FROM {{ ref('copy_sets') }} WHERE n_copies > 1) AS reposted ON keyed.copy_key = reposted.copy_key
