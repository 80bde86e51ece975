-- What the summary says of the official crosswalk's groups that are left with no code. No row means that none is.
SELECT
    format(
        '--official gives {:,} of its groups only codes that the classification lacks, such as "{}".',
        count(DISTINCT group_code), min(code)
    ) AS note
FROM {{ ref('source') }} ANTI JOIN {{ ref('official_codes') }} USING (group_code)
WHERE unless_missing(group_code) IS NOT NULL AND unless_missing(code) IS NOT NULL
HAVING count(*) > 0
