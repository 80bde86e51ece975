-- Walk-forward: a split tests the postings first seen in a month, and trains on those last seen `before` it.
SELECT strftime(months.month_start, '%Y-%m') AS split, judged.posting_id, months.month_start AS before
FROM {{ ref('judged') }} AS judged
INNER JOIN {{ ref('recent_months') }} AS months ON date_trunc('month', judged.first_seen) = months.month_start
