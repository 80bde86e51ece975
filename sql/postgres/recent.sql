-- noqa: disable=all
-- The condition for the rows from a month on, in a form by which the server can skip partitions and use an index.
{% if names | length == 1 %}
{{ names[0] | identifier }} >= {{ first }} AND isfinite({{ names[0] | identifier }})
{% else %}
{% set year, month = names[0] | identifier, names[1] | identifier %}
(
    {{ year }} >= {{ first.year }} AND ({{ year }} > {{ first.year }} OR {{ month }} >= {{ first.month }})
    AND {{ month }} BETWEEN 1 AND 12
)
{% if keeps_undated %}
OR {{ year }} IS NULL OR {{ month }} IS NULL OR {{ month }} NOT BETWEEN 1 AND 12
{% endif %}
{% endif %}
