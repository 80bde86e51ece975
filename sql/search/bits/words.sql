-- Each word's members, by lane.
SELECT pool_id, block_id, word_id, n_skills, list_sort(list(member_id)) AS lane_ids
FROM {{ ref('member_lanes') }}
GROUP BY pool_id, block_id, word_id, n_skills
