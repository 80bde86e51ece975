-- Each candidate's gain from all of a posting's skills. Those that came in pieces add up exactly, in any order.
SELECT posting_id, pair_id, any_value(COLUMNS(* EXCLUDE (posting_id, pair_id, gain))), sum(gain) AS gain
FROM {{ ref('in_pieces') }}
GROUP BY posting_id, pair_id
{% if in_one_piece %}
UNION ALL
SELECT * FROM {{ ref('in_one_piece') }}
{% endif %}
