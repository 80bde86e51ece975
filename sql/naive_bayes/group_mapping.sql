-- Each group, and whether it is mapped: it is in the official crosswalk or, without one, it has a labelled posting.
SELECT
    group_code,
    count(*) AS n_postings,
    if({{ is_official }}, any_value(listed.group_code) IS NOT NULL, count(postings_.code) > 0) AS is_mapped
FROM {{ ref('postings') }} AS postings_
LEFT JOIN (SELECT DISTINCT group_code FROM {{ ref('listed_groups') }}) AS listed USING (group_code)
WHERE group_code IS NOT NULL
GROUP BY group_code
