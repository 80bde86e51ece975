-- The highest score wins, the smaller code among scores within 1e-9. Confidence is its softmax share.
WITH scores AS (
    SELECT
        *,
        {% for lane in range(lanes) %}
        coalesce(prior_{{ lane }} + similarity_{{ lane }} + sector_term_{{ lane }}, -1e300) AS score_{{ lane }},
        {% endfor %}
    FROM {{ ref('block_scores') }}
),

blocks AS (
    SELECT
        posting_id,
        best,
        least({% for lane in range(lanes) %}if(score_{{ lane }} >= best - 1e-9, pair_{{ lane }}, NULL), {% endfor %}NULL) AS pair_id,
        0 {% for lane in range(lanes) %} + exp(greatest(score_{{ lane }} - best, -100)){% endfor %} AS odds
    FROM (SELECT *, greatest({% for lane in range(lanes) %}score_{{ lane }}, {% endfor %}-1e300) AS best FROM scores) AS topped
),

winners AS (
    SELECT
        posting_id,
        min(blocks.pair_id) FILTER (blocks.best >= tops.best - 1e-9) AS pair_id,
        1 / steady_sum(blocks.odds * exp(blocks.best - tops.best)) AS confidence
    FROM blocks
    INNER JOIN (SELECT posting_id, max(best) AS best FROM blocks GROUP BY posting_id) AS tops USING (posting_id)
    GROUP BY posting_id
)

SELECT winners.posting_id, lines.code, winners.confidence, 'centroid' AS method
FROM winners
INNER JOIN {{ ref('chunk_lines') }} AS lines ON winners.pair_id = lines.pair_id
