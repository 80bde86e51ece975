-- The probabilities of the result which this run replaces.
SELECT {{ id | identifier }} AS id, {{ target | identifier }} AS code, probability FROM {{ ref('source') }}
