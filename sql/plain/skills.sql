-- Each posting's skills, as a set.
SELECT DISTINCT trim({{ id }}::VARCHAR) AS id, lower(trim({{ skill }}::VARCHAR)) AS skill
FROM {{ ref('source') }} AS source
WHERE trim({{ skill }}::VARCHAR) <> ''
