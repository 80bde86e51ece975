-- The postings that targeted reviews took from the imputed ones, in the groups that have both labels and imputed ones.
-- The labels stand for these too, as those that are left are the easier ones.
SELECT targeted.group_code, targeted.source_name, targeted.code, count(*) AS n
FROM {{ ref('targeted') }} AS targeted
SEMI JOIN (SELECT DISTINCT group_code FROM {{ ref('open_counts') }}) AS imputed
    ON targeted.group_code IS NOT DISTINCT FROM imputed.group_code
SEMI JOIN {{ ref('labels') }} AS labels ON targeted.group_code IS NOT DISTINCT FROM labels.group_code
WHERE targeted.is_present
GROUP BY ALL
