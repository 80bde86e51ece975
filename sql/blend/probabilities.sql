-- The softmax of the scores. Each posting keeps its few likeliest codes, and any other that is likely enough to matter.
WITH tops AS (
    SELECT posting_id, max(score) AS top, max(if(code_id > 0, score, NULL), {{ n_leading }})[-1] AS second
    FROM {{ ref('candidate_scores') }}
    GROUP BY posting_id
),

odds AS (
    SELECT posting_id, code_id, exp(score - top) AS odds, score >= second AS is_leading
    FROM {{ ref('candidate_scores') }} INNER JOIN tops USING (posting_id)
),

gathered AS (
    SELECT
        posting_id,
        sum(on_grid(odds, 65536e0)) AS all_odds,
        list({ odds: odds, lower_first: -code_id }) FILTER (
            code_id > 0 AND (is_leading OR odds >= {{ smallest }})
        ) AS kept
    FROM odds
    GROUP BY posting_id
),

ranked AS (
    SELECT posting_id, all_odds, unnest(sorted) AS candidate, generate_subscripts(sorted, 1) AS rank
    FROM (SELECT *, list_reverse_sort(kept) AS sorted FROM gathered) AS ordered
)

SELECT ranked.posting_id, ranked.rank::SMALLINT AS rank, codes.code, least(candidate.odds / all_odds, 1) AS probability
FROM ranked
INNER JOIN {{ ref('blend_codes') }} AS codes ON -candidate.lower_first = codes.code_id
WHERE ranked.rank <= {{ n_leading }} OR probability >= {{ smallest }}
