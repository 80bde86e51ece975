-- One row for each posting. One without a code is to be coded, and an unknown sector is '', which matches itself.
SELECT DISTINCT
    trim({{ id }}::VARCHAR) AS id,
    nullif(nullif(trim({{ group_code }}::VARCHAR), ''), 'Unclassifiable') AS group_code,
    nullif(trim({{ code }}::VARCHAR), '') AS code,
    coalesce(trim({{ sector_code }}::VARCHAR), '') AS sector_code
FROM {{ ref('source') }} AS source
