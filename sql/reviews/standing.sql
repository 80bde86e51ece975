-- Each reviewer's latest decision on each posting, unless it was withdrawn.
SELECT * FROM {{ ref('source') }}
QUALIFY
    row_number() OVER (PARTITION BY id, reviewer ORDER BY load_number DESC, decision ASC) = 1
    AND decision <> 'withdrawn'
