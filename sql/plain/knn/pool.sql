-- The labelled postings that can be neighbours: those with skills. `pool_name` is their group.
WITH members AS (
    SELECT group_code AS pool_name, *, {{ max_train }}::BIGINT AS cap FROM {{ ref('postings') }}
    {% if rescue %}
    UNION ALL  -- the rescue's pool, of all postings
    SELECT '', *, {{ rescue_max_train }} FROM {{ ref('postings') }}
    {% endif %}
),

numbered AS (
    SELECT *, row_number() OVER (pool ORDER BY id) - 1 AS place, count(*) OVER pool AS n
    FROM members
    WHERE code IS NOT NULL AND id IN (SELECT id FROM {{ ref('skills') }})
    WINDOW pool AS (PARTITION BY pool_name)
)

SELECT pool_name, id, code, sector_code FROM numbered
{% if max_train or rescue %}
WHERE (pool_name, place) IN (  -- a pool above its cap keeps an even stride through its ids
        SELECT pool_name, unnest(range(least(cap, n))) * (n - 1) // greatest(least(cap, n) - 1, 1)
        FROM numbered WHERE place = 0
    )
{% endif %}
