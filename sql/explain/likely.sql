-- The posting's five likeliest codes. The one that it gets comes first, whatever the method's rule for a tie.
SELECT
    row_number() OVER (ORDER BY shares.code IS DISTINCT FROM chosen.code, shares.rank) AS place,
    shares.code,
    shares.probability
FROM {{ ref('shares') }} AS shares
INNER JOIN {{ ref('predictions') }} AS chosen ON shares.posting_id = chosen.posting_id
QUALIFY place <= 5
