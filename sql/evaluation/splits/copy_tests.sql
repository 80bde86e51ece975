-- One more split, with no name, to measure postings that have a labelled copy. It tests the last copy of some reposted
-- adverts, and trains on all other postings. If reposts `are_few`, it tests adverts that stay in training too.
SELECT '' AS split, posting_id, NULL::DATE AS before
FROM {{ ref('judged') }}
WHERE is_last_copy OR {{ are_few }}
ORDER BY stable_hash(id), posting_id
LIMIT {{ most }}
