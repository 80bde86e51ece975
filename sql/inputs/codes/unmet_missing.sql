-- The values of --missing that the target does not have.
SELECT val
FROM (SELECT unnest({{ missing }}::VARCHAR[]) AS val) AS named
ANTI JOIN (SELECT unnest([spelling, val, val || '.0']) AS val FROM {{ ref('given_codes') }}) AS met USING (val)
ORDER BY val
