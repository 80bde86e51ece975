-- Postings from several pieces, numbered again. To learn from them, the numbers must follow the ids.
SELECT * REPLACE (row_number() OVER ({{ 'ORDER BY id' | safe if by_id else '' | safe }})::INTEGER AS posting_id)
FROM {{ ref('source') }}
