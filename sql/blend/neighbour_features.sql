-- What the neighbours say for each code: its share of their cubed similarity, the similarity of its nearest,
-- its share of the k-NN vote, and how similar those in the posting's sector are.
WITH sums AS (
    SELECT
        posting_id,
        code AS code_id,
        sum(on_grid(similarity * similarity * similarity, 4096e0)) AS cubed,
        max(similarity) AS best,
        sum(on_grid(vote_weight(similarity, same_sector, 5), 4096e0)) AS vote,
        sum(on_grid(if(same_sector, similarity * similarity, 0), 4096e0)) AS in_sector
    FROM {{ ref('neighbours') }}
    GROUP BY posting_id, code
),

totals AS (
    SELECT posting_id, sum(cubed) AS all_cubed, sum(vote) AS all_vote FROM sums GROUP BY posting_id
)

SELECT
    posting_id,
    code_id,
    ln(1 + cubed / (all_cubed + 0.001) / 0.02) AS neighbour_share,
    best * best AS neighbour_best,
    vote / all_vote AS neighbour_vote,
    sqrt(in_sector) AS neighbour_sector
FROM sums INNER JOIN totals USING (posting_id)
