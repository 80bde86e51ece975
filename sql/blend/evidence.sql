-- Four features for each posting, code and source of evidence. A code for which a source says nothing has no row,
-- which counts as four zeros. Source 0 is the neighbours.
-- For tokens: the summed lift, share and profile, over the root of their number, and a soft maximum of the share.
SELECT
    posting_id,
    code_id,
    source,
    sum(share) AS support,
    sum(lift) * any_value(scale) AS a,
    sum(share) * any_value(scale) AS b,
    sum(profile) * any_value(scale) AS c,
    ln(1 + sqrt(sqrt(sum(on_grid((share * share) * (share * share), 16384e0)))) / 0.02) AS d
FROM {{ ref('token_matches') }}
GROUP BY posting_id, code_id, source
UNION ALL BY NAME
SELECT posting_id, 0::SMALLINT AS source, 1e0 AS support, unnest(neighbour_features, recursive := TRUE)
FROM {{ ref('chunk_queries') }}
