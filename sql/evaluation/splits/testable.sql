-- The labelled postings that may be tested: no targeted review or, if those `are_all`, none that has left the source.
SELECT * FROM {{ ref('judged') }}
ANTI JOIN (SELECT posting_id FROM {{ ref('targeted') }} WHERE NOT ({{ are_all }} AND is_present)) AS untested
    USING (posting_id)
