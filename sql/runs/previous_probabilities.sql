-- The probabilities of the result which this run replaces.
SELECT {{ id }} AS id, {{ target }} AS code, probability FROM {{ source }}
