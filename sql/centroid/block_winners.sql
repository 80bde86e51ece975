-- Each block's best score, the smallest code within 1e-9 of it, and the sum of all its odds against the best.
WITH scores AS (
    SELECT
        *,
        {% for lane in range(lanes) %}
        prior_{{ lane }} + similarity_{{ lane }} + sector_term_{{ lane }} AS score_{{ lane }},
        {% endfor %}
    FROM {{ ref('block_scores') }}
),

topped AS (
    SELECT *, greatest(score_0{% for lane in range(1, lanes) %}, score_{{ lane }}{% endfor %}) AS best FROM scores
)

SELECT
    posting_id,
    best,
    least(
        {% for lane in range(lanes) %}
        pair_{{ lane }} | (score_{{ lane }} < best - 1e-9)::INTEGER * 2147483647,
        {% endfor %}
        2147483647
    ) AS pair_id,
    0 {% for lane in range(lanes) %} + exp(greatest(score_{{ lane }} - best, -100)){% endfor %} AS odds
FROM topped
