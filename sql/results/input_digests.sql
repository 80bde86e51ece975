-- One row: digests of the labelled postings and of the others.
SELECT
    sum(input_hash) FILTER (is_labelled)::VARCHAR AS labelled,
    sum(input_hash) FILTER (NOT is_labelled)::VARCHAR AS unlabelled
FROM {{ ref('posting_hashes') }}
