-- A split's training rows: no test row and, in a walk forward, nothing that was still seen in its month or later.
WITH tested AS (SELECT * FROM {{ ref('test_rows') }} WHERE split = {{ split }})

SELECT * FROM {{ ref('labelled') }} ANTI JOIN tested USING (posting_id)
WHERE coalesce(last_seen, 'infinity'::DATE) < coalesce((SELECT min(tested.before) FROM tested), 'infinity'::DATE)
    OR (SELECT min(tested.before) FROM tested) IS NULL
