-- The candidates as the prior alone weighs them, for postings with no known skill. The counts are scaled to whole
-- numbers.
SELECT group_code, code, to_units((n_c / max(n_c) OVER (PARTITION BY group_code)) ** {{ prior_weight }}) AS n
FROM {{ ref('pairs') }}
