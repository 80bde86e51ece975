-- Each code's labelled postings in the group, and its neighbours and their votes.
SELECT code, n_labelled, coalesce(n_neighbours, 0) AS n_neighbours, coalesce(votes, 0) AS votes
FROM {{ ref('group_counts') }}
FULL JOIN (
    SELECT code, count(*) AS n_neighbours, steady_sum(vote) AS votes FROM {{ ref('voters') }} GROUP BY code
) AS voted USING (code)
