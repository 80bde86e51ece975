-- The codes that are true or predicted.
SELECT unnest([code, truth]) AS code FROM (SELECT DISTINCT code, truth FROM {{ ref('outcomes') }}) AS pairs
