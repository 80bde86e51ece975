-- A split's training rows: no test row, no copy of one unless it `keeps_copies` and, in a walk forward, nothing that
-- was still seen in its month or later. A split that `keeps_all` trains on its test rows too.
WITH tested AS (SELECT * FROM {{ ref('test_rows') }} WHERE split = {{ split }} AND NOT {{ keeps_all }}),

held AS (
    SELECT posting_id FROM tested
    UNION ALL
    SELECT posting_id FROM {{ ref('judged') }}
    SEMI JOIN (SELECT advert_id FROM {{ ref('judged') }} SEMI JOIN tested USING (posting_id)) AS own USING (advert_id)
    WHERE NOT {{ keeps_copies }}
)

SELECT * FROM {{ ref('labelled') }} ANTI JOIN held USING (posting_id)
WHERE coalesce(last_seen, 'infinity'::DATE) < coalesce((SELECT min(tested.before) FROM tested), 'infinity'::DATE)
    OR (SELECT min(tested.before) FROM tested) IS NULL
