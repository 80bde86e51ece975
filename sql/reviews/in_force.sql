-- The decision that counts for each posting: the latest that stands. It `is_sampled` if anyone decided it in a sample.
SELECT
    id,
    arg_max(decision, (load_number, reviewer)) AS decision,
    bool_or(origin = 'sample') AS is_sampled,
    bool_and(copy_of IS NOT NULL) AS is_copy
FROM {{ ref('standing') }}
GROUP BY id
