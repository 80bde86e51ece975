-- Why the dates cannot be read. No row means that they can.
SELECT DISTINCT problem FROM {{ ref('dates') }}
WHERE problem IS NOT NULL
