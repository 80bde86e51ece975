-- The coarsely coded postings, as postings to code.
SELECT * EXCLUDE (coarse_code) FROM {{ ref('coarse_postings') }}
