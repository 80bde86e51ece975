-- Accuracy against the share coded, at about every twentieth of the rows.
SELECT * EXCLUDE (place) FROM {{ ref('kept_above') }}
QUALIFY row_number() OVER (PARTITION BY place, ceil(share_coded * 20) ORDER BY threshold) = 1
ORDER BY place, share_coded
