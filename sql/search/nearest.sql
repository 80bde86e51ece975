-- Each query's k best matches. `nearness` is 1 for the nearest.
WITH best AS (
    SELECT posting_id, max(match_key, n_wanted) AS match_keys
    FROM (
        SELECT * FROM {{ ref('joined_matches') }}
        {% if word_matches %}
        UNION ALL
        SELECT * FROM {{ ref('word_matches') }}
        {% endif %}
    ) AS matches
    GROUP BY posting_id
)

SELECT
    queries.posting_id,
    queries.is_global,
    queries.sector_code,
    queries.n_skills,
    unnest(best.match_keys) AS match_key,
    generate_subscripts(best.match_keys, 1)::INTEGER AS nearness
FROM {{ ref('chunk_queries') }} AS queries
LEFT JOIN {{ ref('repeated_queries') }} AS repeats ON queries.posting_id = repeats.posting_id
INNER JOIN best ON coalesce(repeats.searcher_id, queries.posting_id) = best.posting_id
