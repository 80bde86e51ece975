-- The labelled postings whose code is in the classification, and is no stray text.
SELECT * FROM {{ ref('labelled') }} ANTI JOIN {{ ref('odd_codes') }} USING (code)
