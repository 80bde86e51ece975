-- How often each bin of confidence is right.
SELECT * EXCLUDE (place) FROM {{ ref('reliability_bins') }}
ORDER BY place, bin
