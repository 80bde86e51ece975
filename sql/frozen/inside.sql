-- The postings of the period.
SELECT id FROM {{ ref('postings') }}
WHERE in_period(first_seen, {{ since }}::DATE, {{ until }}::DATE)
