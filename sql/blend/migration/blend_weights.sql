-- A format 1 model's weights under their names. It had four for each numbered source, which was negative in the wide
-- scope, and it added the neighbours' say to the first score as that stood.
WITH meanings AS (
    SELECT
        unnest([number, -number]) AS source,
        unnest(['near_' || kind, 'wide_' || kind]) AS evidence,
        ['lift', 'share', 'profile', 'peak'] AS features
    FROM (SELECT unnest({{ numbers }}, recursive := TRUE)) AS kinds
    UNION ALL
    VALUES
        (0, 'searched', ['neighbour_share', 'neighbour_best', 'neighbour_vote', 'neighbour_sector']),
        (1000, 'prior', ['near_rate', 'wide_rate', 'lacked', 'in_head']),
        (1001, 'prior', ['other', 'other_novelty', 'other_size', NULL]),
        (1001, 'plain', [NULL, NULL, NULL, 'unlisted_unseen']),
        (1001, 'searched', [NULL, NULL, NULL, 'unlisted_unseen'])
),

named AS (
    SELECT near_level, evidence, unnest(features) AS feature, unnest([a, b, c, d])::DOUBLE AS weight
    FROM {{ ref('old_weights') }} INNER JOIN meanings USING (source)
    UNION ALL
    SELECT DISTINCT near_level, unnest(['plain', 'searched']), 'first_score', 1 FROM {{ ref('old_weights') }}
)

SELECT 0 AS left_out, * FROM named
WHERE feature IS NOT NULL
