-- A number for each code, in the order of the codes.
SELECT row_number() OVER (ORDER BY code)::INTEGER AS code_id, code
FROM {{ ref('labelled') }}
GROUP BY code
