-- One row: digests of the labelled postings and of the others.
SELECT
    sum(input_hash) FILTER (is_labelled)::VARCHAR AS labelled,
    sum(input_hash) FILTER (NOT is_labelled)::VARCHAR AS unlabelled,
    (SELECT sum(stable_hash(code))::VARCHAR FROM {{ ref('odd_codes') }}) AS odd_codes
FROM {{ ref('posting_hashes') }}
