-- For each column of evidence, the share of the labelled postings, and of the others, that have it.
-- To lack it is to have no value, or a stand-in: the commonest value of the others, if it is on 20 of them and on
-- hardly any labelled posting.
WITH counts AS (
    SELECT
        place,
        draw AS val,
        sum(labelled) AS labelled,
        sum(unlabelled) AS unlabelled,
        if(min(first_code) = max(last_code) AND draw IS NOT NULL, min(first_code), NULL) AS only_code
    FROM {{ ref('evidence_counts') }}
    GROUP BY place, draw
),

marked AS (
    SELECT
        *,
        val IS NULL OR (
            row_number() OVER (PARTITION BY place ORDER BY val IS NULL ASC, unlabelled DESC, val ASC) = 1
            AND unlabelled >= 20 AND labelled <= 0.01 * sum(labelled) OVER (PARTITION BY place)
        ) AS is_lacking
    FROM counts
)

SELECT
    place,
    sum(unlabelled) AS n_others,
    sum(if(is_lacking, 0, labelled)) / greatest(sum(labelled), 1) AS of_labelled,
    sum(if(is_lacking, 0, unlabelled)) / greatest(sum(unlabelled), 1) AS of_others,
    count(*) FILTER (val IS NOT NULL) = 0 AS is_empty,
    count(DISTINCT only_code) = count(*) FILTER (labelled > 0) AND max(labelled) > 1 AS names_the_code
FROM marked
GROUP BY place
ORDER BY place
