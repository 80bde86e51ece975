-- Why the dates cannot be read. No row means that they can.
SELECT problem FROM {{ ref('dates') }}
WHERE problem IS NOT NULL
LIMIT 1
