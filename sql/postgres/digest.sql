-- A digest of the values that are read of a table, in any order of its rows.
SELECT
    count(*) || '-' || coalesce(sum(
        {% for column in columns %}{{ column.hashed }}{% endfor %} 0 {{ (')' * columns | length) | safe }}
    ), 0) AS digest
FROM {{ table }}
WHERE {{ condition }}
