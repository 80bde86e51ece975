-- A separator that most cells have, though they were not split.
SELECT separator FROM {{ ref('likely_separator') }} CROSS JOIN {{ ref('unless_split') }}
WHERE share > 0.5
