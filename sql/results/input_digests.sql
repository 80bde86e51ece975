-- One row: digests of the labelled postings and of the others. Targeted reviews count again, as some have departed.
SELECT
    nullif(concat(
        sum(input_hash) FILTER (is_labelled),
        (SELECT sum(hash(posting_id, group_code, code)) FROM {{ ref('targeted') }})
    ), '') AS labelled,
    sum(input_hash) FILTER (NOT is_labelled)::VARCHAR AS unlabelled
FROM {{ ref('posting_hashes') }}
