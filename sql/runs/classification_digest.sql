-- A digest of the classification's codes.
SELECT sum(stable_hash(code))::VARCHAR AS digest FROM {{ ref('classification') }}
