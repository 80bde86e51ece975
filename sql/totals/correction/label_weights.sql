-- How many imputed postings a labelled one stands for, by its group and source. A group's weights add up to its
-- imputed postings. Within it, a source's own ratio is drawn, by five postings, toward the group's times the source's.
-- Postings from a source with no label at all are shared evenly among their group's labelled ones.
-- Postings that targeted reviews have settled count as imputed here.
WITH labelled AS (SELECT group_code, source_name, sum(n) AS n FROM {{ ref('labels') }} GROUP BY ALL),

imputed AS (SELECT group_code, source_name, sum(n) AS n FROM {{ ref('open_counts') }} GROUP BY ALL),

strata AS (
    SELECT
        group_code,
        source_name,
        sum(n_labelled) AS n,
        sum(n_imputed) AS n_imputed,
        sum(sum(n_labelled)) OVER (PARTITION BY group_code) AS n_in_group,
        sum(sum(n_labelled)) OVER (PARTITION BY source_name) > 0 AS has_labels
    FROM (
        SELECT group_code, source_name, n AS n_labelled, 0 AS n_imputed FROM labelled
        UNION ALL
        SELECT group_code, source_name, 0, n FROM imputed
        UNION ALL
        SELECT group_code, source_name, 0, n FROM {{ ref('settled') }}
    ) AS both_kinds
    GROUP BY group_code, source_name
),

by_group AS (
    SELECT
        *,
        sum(if(has_labels, n_imputed, 0)) OVER of_group / n_in_group AS group_ratio,
        sum(if(has_labels, 0, n_imputed)) OVER of_group / n_in_group AS even_part
    FROM strata
    WHERE n_in_group > 0
    WINDOW of_group AS (PARTITION BY group_code)
),

drawn AS (
    SELECT
        *,
        (sum(n_imputed) OVER of_source + 5) / (sum(exact(n * group_ratio)) OVER of_source + 5) AS source_ratio,
        (n_imputed + 5 * group_ratio * source_ratio) / (n + 5) AS ratio
    FROM by_group
    WINDOW of_source AS (PARTITION BY source_name)
)

SELECT
    group_code,
    source_name,
    n::BIGINT AS n,
    n_in_group::BIGINT AS n_in_group,
    even_part + ratio_of(ratio * group_ratio * n_in_group, sum(exact(n * ratio)) OVER (PARTITION BY group_code))
        AS weight
FROM drawn
WHERE n > 0
