-- The keys whose rows differ between two tables of the same columns. No key is NULL.
WITH {% for name in ['before', 'after'] %}{{ name | safe }}_sums AS (
    SELECT row_key, sum(row_hash) AS digest
    FROM (SELECT {{ key | identifier }} AS row_key, scatter(hash(*COLUMNS(*))) AS row_hash FROM {{ ref(name) }}) AS hashed
    GROUP BY row_key
){{ ',' | safe if loop.first else '' | safe }}
{% endfor %}

SELECT row_key, before_sums.digest IS NOT NULL AS was_there, before_sums.digest IS DISTINCT FROM after_sums.digest AS is_changed
FROM before_sums FULL JOIN after_sums USING (row_key)
