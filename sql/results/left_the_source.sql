-- One value: how many postings of the result which this run replaces are gone.
SELECT count(*) AS n
FROM (
    SELECT id FROM {{ ref('previous') }}
    UNION ALL
    SELECT id FROM {{ ref('previous_given') }}
) AS earlier
ANTI JOIN {{ ref('postings') }} USING (id)
