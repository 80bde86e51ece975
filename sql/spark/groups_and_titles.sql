-- What an index reads of all the postings, in their shape: each group with its parent, and the sampled titles.
SELECT NULL::INTEGER AS posting_id, * FROM {{ ref('groups') }}
UNION ALL BY NAME
SELECT {% for n in range(1, texts + 1) %}text AS text_{{ n }}, {% endfor %}NULL::INTEGER AS posting_id
FROM {{ ref('titles') }}
