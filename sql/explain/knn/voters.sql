-- The posting's neighbours, each with its vote.
SELECT
    found.nearness,
    labelled.id,
    found.code,
    found.similarity,
    found.same_sector,
    vote_weight(found.similarity, found.same_sector, {{ sector_boost }}) AS vote,
    labelled.skill_ids
FROM {{ ref('neighbours') }} AS found
INNER JOIN {{ ref('labelled') }} AS labelled ON found.neighbour_id = labelled.posting_id
