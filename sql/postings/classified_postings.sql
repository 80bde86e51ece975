-- The labelled postings whose code is in the classification.
SELECT * FROM {{ ref('labelled') }} ANTI JOIN {{ ref('odd_codes') }} USING (code)
