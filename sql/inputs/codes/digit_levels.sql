-- The levels of plain digits in a classification that lists several levels: 2, 25, 251 or 2000, 2500, 2510 above 2512.
-- There is no row if it does not: if the codes are running numbers, or if those that should head others do not.
WITH digits AS (
    SELECT code FROM {{ ref('listed_codes') }}
    WHERE regexp_full_match(code, '\d+')
),

spans AS (
    SELECT
        min(length(code)) AS shortest,
        max(length(code)) AS longest,
        count(*) > 0.9 * (max(code::DOUBLE) - min(code::DOUBLE) + 1) AS are_running
    FROM digits
),

heads AS (
    SELECT code, if(shortest < longest, opening, rpad(opening, longest::INTEGER, '0')) AS head
    FROM (SELECT code, unnest(openings_of(code)) AS opening FROM digits) AS openings CROSS JOIN spans
    WHERE head <> code AND (shortest < longest OR length(opening) = 1 OR NOT suffix(opening, '0'))
),

chains AS (
    SELECT
        code,
        list_sort(list_distinct(list(head) || [code])) AS levels,
        code IN (SELECT heads.head FROM heads) AS is_group
    FROM digits LEFT JOIN (SELECT * FROM heads WHERE head IN (SELECT digits.code FROM digits)) AS listed USING (code)
    GROUP BY code
),

verdict AS (
    SELECT
        avg(is_group::INTEGER) FILTER (if(shortest < longest, length(code) < longest, len(levels) = 1)) >= 0.9 AS nests,
        count(DISTINCT length(levels[1])) = 1 AS has_one_top
    FROM chains CROSS JOIN spans
    WHERE NOT are_running
)

SELECT code, if(has_one_top, levels, shape_levels(code)) AS levels
FROM chains CROSS JOIN verdict
WHERE nests
