-- The members of the best words that reach their query's floor.
WITH spans AS (
    SELECT reaching.*, words.lane_ids, lowest_lane(lanes) - 1 AS low, least(floor(log2(lanes))::BIGINT, 62) AS high
    FROM {{ ref('reaching_lanes') }} AS reaching
    INNER JOIN {{ ref('words') }} AS words ON reaching.word_id = words.word_id
),

spread AS (
    -- Two lanes are the commonest case after one, and nothing between them needs a look.
    SELECT *, unnest(generate_series(low, high, if(bit_count(lanes) = 2, high - low, 1))) AS lane FROM spans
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
