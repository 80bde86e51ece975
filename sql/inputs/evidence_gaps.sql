-- For each column of evidence, the share of the labelled postings, and of the others, that have it.
-- To lack it is to have no value, or a stand-in: the commonest value of the others, if it is on 20 of them and on
-- hardly any labelled posting. About 10,000 of each kind are looked at, scattered by their numbers.
WITH cells AS (
    SELECT
        is_labelled,
        code,
        unnest(range({{ columns | length }})) AS place,
        unnest([
            {% for column in columns %}unless_missing(nullif(left({{ column | identifier }}, 100), '')), {% endfor %}
        ]) AS val
    FROM (SELECT *, code IS NOT NULL AS is_labelled FROM {{ ref('postings') }}) AS postings
    CROSS JOIN {{ ref('input_counts') }}
    WHERE posting_id::BIGINT * 40507 % 1000003 % (if(is_labelled, n_labelled, n_postings - n_labelled) // 10000 + 1) = 0
),

counts AS (
    SELECT
        place,
        val,
        count(*) FILTER (is_labelled) AS labelled,
        count(*) FILTER (NOT is_labelled) AS unlabelled,
        if(min(code) = max(code) AND val IS NOT NULL, min(code), NULL) AS only_code
    FROM cells
    GROUP BY place, val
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
