-- One row: what a load adds to the history.
SELECT
    (SELECT count(*) FROM {{ ref('decisions') }}) AS n_read,
    (
        SELECT count(*) FROM {{ ref('decisions') }} AS repeated
        INNER JOIN {{ ref('in_force') }} AS counting USING (id)
        ANTI JOIN {{ ref('additions') }} USING (id)
        WHERE repeated.decision NOT IN (counting.decision, 'withdrawn')
    ) AS n_outvoted,
    count(*) FILTER (added.copy_of IS NULL AND is_code(added.decision)) AS n_codes,
    count(*) FILTER (added.copy_of IS NULL AND added.decision = 'cannot tell') AS n_untold,
    count(*) FILTER (added.copy_of IS NULL AND added.decision = 'withdrawn') AS n_withdrawn,
    count(added.copy_of) AS n_copies,
    count(*) FILTER (added.copy_of IS NULL AND added.decision NOT IN (earlier.decision, 'withdrawn')) AS n_overruled
FROM {{ ref('additions') }} AS added
LEFT JOIN {{ ref('in_force') }} AS earlier ON added.id = earlier.id
