-- Postings from several pieces, numbered again in the order of their ids.
SELECT * REPLACE (row_number() OVER (ORDER BY id)::INTEGER AS posting_id) FROM {{ ref('source') }}
