-- Labelled postings with no more than `knn/pool` needs to choose among them.
SELECT id AS posting_id, group_code, NULL AS code, NULL AS sector_code, [0] AS skill_ids FROM {{ ref('ids') }}
