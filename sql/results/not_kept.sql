-- The postings that are new or have changed.
SELECT * FROM {{ ref('to_code') }} ANTI JOIN {{ ref('kept') }} USING (posting_id)
