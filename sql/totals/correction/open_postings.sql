-- The imputed postings that could have any code, with the number of copies of each among them.
SELECT keyed.posting_id, keyed.group_code, keyed.source_name, coalesce(reposted.n_copies, 1) AS n_copies
FROM {{ ref('keys') }} AS keyed
LEFT JOIN (SELECT * FROM {{ ref('copy_sets') }} WHERE n_copies > 1) AS reposted ON keyed.copy_key = reposted.copy_key
