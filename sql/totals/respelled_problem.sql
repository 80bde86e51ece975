-- The correction lists every code of its run. Another one has been changed on the way, as by losing its leading zero.
SELECT
    format('the probabilities have the code "{}", which their run did not give. Save codes as text.', min(code))
        AS problem
FROM {{ ref('share_sums') }} ANTI JOIN {{ ref('correction') }} USING (code)
WHERE is_open
HAVING count(*) > 0
