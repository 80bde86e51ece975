-- The scopes that some posting asks.
SELECT DISTINCT unnest([near_id, wide_id]) AS scope_id FROM {{ ref('asks') }}
