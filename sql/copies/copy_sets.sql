-- The sets of labelled postings that are one advert. Short postings that are equal over 30 times, or in over 1% of
-- the labelled postings, are none: that is a common way to describe a job, and each of them counts.
-- Where this is only a part of them, `n_all` says how many there are.
SELECT
    copy_key,
    count(*)::INTEGER AS n_copies,
    min(first_seen) AS first_posted,
    min(posting_id) AS first_id,
    max(posting_id) AS last_id
FROM {{ ref('keyed_labels') }}
WHERE copy_key IS NOT NULL
GROUP BY copy_key
HAVING
    count(*) <= (SELECT least(30, coalesce({{ n_all | default(none) }}, count(*)) / 100) FROM {{ ref('keyed_labels') }})
    OR NOT bool_and(is_short)
