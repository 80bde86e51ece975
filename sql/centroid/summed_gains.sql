-- The gains of the postings that came in pieces. They add up exactly, in any order.
SELECT posting_id, pair_id, any_value(COLUMNS(* EXCLUDE (posting_id, pair_id, gain))), sum(gain) AS gain
FROM {{ ref('piece_gains') }}
GROUP BY posting_id, pair_id
