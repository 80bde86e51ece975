-- Each group's modal code, had its strata been labelled in the mix that its unlabelled postings have.
-- A stratum with no labelled posting says nothing, and is left out.
WITH labelled AS (
    SELECT group_code, coalesce(source_name, '') AS stratum, code, count(*) AS n
    FROM {{ ref('labelled') }} SEMI JOIN {{ ref('ranked_candidates') }} USING (group_code, code)
    GROUP BY ALL
),

unlabelled AS (
    SELECT group_code, coalesce(source_name, '') AS stratum, count(*) AS n_unlabelled
    FROM {{ ref('to_code') }}
    WHERE {{ has_strata }}
    GROUP BY ALL
),

shares AS (
    SELECT *, n / sum(n) OVER (PARTITION BY group_code, stratum) AS share FROM labelled
),

weights AS (
    SELECT group_code, shares.code, sum(to_units(shares.share)::HUGEINT * unlabelled.n_unlabelled) AS weight
    FROM shares INNER JOIN unlabelled USING (group_code, stratum)
    GROUP BY ALL
),

weighted AS (
    SELECT *, weight / sum(weight) OVER (PARTITION BY group_code) AS share FROM weights
)

SELECT
    group_code,
    arg_min(code, (-round(share, 9), code)) AS code_modal_rw,
    max(share) AS modal_share_rw
FROM weighted
GROUP BY group_code
