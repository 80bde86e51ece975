-- `judged_codes` under a classification. A value that is no full code is set aside, and a coarse one says within what.
-- One that is not listed may be a coarse code padded to length, such as 2500, 25xx or 2.1.0.0.0.
WITH heads AS (SELECT DISTINCT coarse_code AS head FROM {{ ref('descendants') }}),

placed AS (
    SELECT
        given.*,
        listed.full_code,
        if(listed.full_code IS NULL, coalesce(whole.head, padded.head), NULL) AS head
    FROM {{ ref('judged_codes') }} AS given
    LEFT JOIN {{ ref('full_codes') }} AS listed ON given.code = listed.code
    LEFT JOIN heads AS whole ON given.code = whole.head
    LEFT JOIN heads AS padded ON regexp_replace(given.code, '^(\d+?)[0xX]+$|(\.[0xX]+)+$|\.$', '\1') = padded.head
)

SELECT
    spelling,
    val,
    n,
    is_learned,
    CASE
        WHEN placed.code IS NULL THEN placed.reason
        WHEN head IS NOT NULL THEN 'a coarser code'
        WHEN full_code IS NULL THEN 'a code that the classification lacks'
        WHEN full_code <> placed.code THEN 'a finer code'
    END AS reason,
    full_code AS code,
    head AS coarse_code
FROM placed
