-- The run's own labels by group, source and code. Targeted reviews stand for no others, and are not among them.
SELECT group_code, source_name, code, count(*) AS n
FROM {{ ref('labelled') }} ANTI JOIN {{ ref('targeted') }} USING (posting_id)
GROUP BY ALL
