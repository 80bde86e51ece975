-- Where the probability goes that is too thin to keep: to each code by the root of its labelled postings.
WITH counts AS (
    SELECT code, sqrt(sum(n)) AS size
    FROM (
        SELECT code, n FROM {{ ref('labels') }}
        UNION ALL
        SELECT code, n FROM {{ ref('settled') }}
        UNION ALL
        SELECT code, 0 FROM {{ ref('group_sums') }}
    ) AS known
    GROUP BY code
)

SELECT code, size / sum(exact(size)) OVER () AS tail_share FROM counts
