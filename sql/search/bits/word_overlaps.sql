-- How many skills each query shares with each member of its pool, 63 members to a row.
-- The bitmaps of a query's skills are set side by side and added as on paper, in binary, all lanes at once.
-- Bit L of `digit_D` is binary digit D of the count for lane L. This is for the queries of one range of lengths.
-- It is kept without `lane_ids`, which is the block's own list on every row.
WITH asked AS (
    SELECT word_sizes, lane_ids, bitmaps, empty_slot, unnest(queries) AS query
    FROM {{ ref('block_queries') }}
),

round_0 AS (
    SELECT
        query.posting_id,
        query.n_wanted,
        query.n_skills::DOUBLE AS n_skills,
        lane_ids,
        unnest(word_sizes) AS word_size,
        unnest(range(0, len(lane_ids), 64)) AS first_lane,
        {% for n in range(longest) %}
        unnest(bitmaps[coalesce(query.slots[{{ n + 1 }}], empty_slot)]) AS bits_{{ n }},
        {% endfor %}
    FROM asked
    WHERE len(query.slots) BETWEEN greatest({{ shortest }}, 1) AND {{ longest }} AND query.n_skills <= {{ widest }}
)

{% for adders, untouched in addition.rounds %}
, round_{{ loop.index }} AS (
    SELECT
        posting_id, n_wanted, n_skills, lane_ids, word_size, first_lane,
        {% for bits in untouched %}
        {{ bits }},
        {% endfor %}
        {% for one, two, three, out in adders %}
        sum_bit({{ one }}, {{ two }}, {{ three }}) AS bits_{{ out }},
        carry_bit({{ one }}, {{ two }}, {{ three }}) AS bits_{{ out + 1 }},
        {% endfor %}
    FROM round_{{ loop.index0 }}
)
{% endfor %}

SELECT
    posting_id,
    n_wanted,
    n_skills,
    n_skills + word_size AS both_sizes,
    lane_ids,
    first_lane,
    {% for bits in addition.digits %}
    {{ bits }} AS digit_{{ loop.index0 }},
    {% endfor %}
FROM round_{{ addition.rounds | length }}
