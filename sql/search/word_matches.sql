-- The members of the best words that share enough skills with the query to reach its floor.
WITH sized AS (
    SELECT
        best.*,
        words.lane_ids,
        best.n_skills + words.n_skills AS both_sizes,
        greatest(1, ceil(key_shared(best.floor_key, both_sizes) - 1e-4))::BIGINT AS needed
    FROM {{ ref('best_words') }} AS best
    INNER JOIN {{ ref('member_lanes') }} AS lanes ON key_neighbour(best.best_key) = lanes.member_id
    INNER JOIN {{ ref('words') }} AS words ON lanes.word_id = words.word_id
    WHERE best.best_key >> 31 > 0
),

-- Compare all lanes' counts with `needed` at once, from the lowest binary digit up.
enough_0 AS (SELECT *, -1::BIGINT AS lanes FROM sized),

{% for digit in range(digits) %}
enough_{{ digit + 1 }} AS (
    SELECT * REPLACE (carry_bit(lanes, digit_{{ digit }}, ((needed >> {{ digit }}) & 1) - 1) AS lanes)
    FROM enough_{{ digit }}
),
{% endfor %}

spread AS (
    -- Two lanes are the commonest case after one, and nothing between them needs a look.
    SELECT *, unnest(generate_series(low, high, if(bit_count(lanes) = 2, high - low, 1))) AS lane
    FROM (
        SELECT *, lowest_lane(lanes) - 1 AS low, least(floor(log2(lanes))::BIGINT, 62) AS high FROM enough_{{ digits }}
    ) AS spans
)

SELECT
    posting_id,
    n_wanted,
    neighbour_key(
        0 {% for digit in range(digits) %} | (((digit_{{ digit }} >> lane) & 1) * {{ 2 ** digit }}){% endfor %},
        both_sizes,
        lane_ids[lane + 1]
    ) AS match_key
FROM spread
WHERE (lanes >> lane) & 1 = 1
