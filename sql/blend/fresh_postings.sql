-- The postings to code, which ask the scopes that lack no fold.
SELECT * EXCLUDE (source_name), {{ no_fold }} AS left_out FROM {{ ref('to_code') }}
