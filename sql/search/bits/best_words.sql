-- For each query, the k words whose best member is nearest. They hold its k nearest members: any other word's
-- members all rank behind those k. `floor_key` is the k-th of those bests, which a neighbour must reach.
-- A word's members are equally long, so its best has the highest count and then the lowest lane.
-- That count is found digit by digit from the top, keeping the lanes that have a 1 if any has.
WITH lanes_{{ digits }} AS (
    SELECT *, -1::BIGINT AS lanes, 0::BIGINT AS zeros FROM {{ ref('word_overlaps') }}
),

{% for digit in range(digits - 1, -1, -1) %}
lanes_{{ digit }} AS (
    SELECT * EXCLUDE (none) REPLACE (
        lanes & (digit_{{ digit }} | none) AS lanes, zeros | (none & {{ 2 ** digit }}) AS zeros
    )
    FROM (SELECT *, all_ones_if_zero(lanes & digit_{{ digit }}) AS none FROM lanes_{{ digit + 1 }}) AS tested
),
{% endfor %}

keyed AS (
    SELECT *, neighbour_key(shared, both_sizes, lane_ids[first_lane | lowest_lane(lanes)]) AS best_key
    FROM (SELECT *, xor(zeros, {{ 2 ** digits - 1 }})::DOUBLE AS shared FROM lanes_0) AS counted
),

best AS (
    SELECT
        posting_id,
        any_value(n_wanted) AS wanted,
        any_value(n_skills) AS n_skills,
        max(best_key, n_wanted) AS best_keys,
        {% for digit in range(digits) %}
        arg_max(digit_{{ digit }}, best_key, n_wanted) AS digits_{{ digit }},
        {% endfor %}
    FROM keyed
    GROUP BY posting_id
)

SELECT
    posting_id,
    wanted AS n_wanted,
    n_skills::INTEGER AS n_skills,
    coalesce(best_keys[wanted], 0) AS floor_key,
    unnest(best_keys) AS best_key,
    generate_subscripts(best_keys, 1)::SMALLINT AS word_rank,
    {% for digit in range(all_digits) %}
    {% if digit < digits %}unnest(digits_{{ digit }}){% else %}0::BIGINT{% endif %} AS digit_{{ digit }},
    {% endfor %}
FROM best
