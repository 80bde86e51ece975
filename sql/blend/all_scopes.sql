-- Every scope, for a model that must serve any posting.
SELECT scope_id FROM {{ ref('blend_scopes') }}
