-- Parquet files. DuckDB would let a folder named column=value replace a column, so `places` has those that add one.
{% if places %}
SELECT * EXCLUDE (sqlcoder_file)
FROM read_parquet({{ files }}, hive_partitioning = FALSE, union_by_name = TRUE, filename = 'sqlcoder_file')
INNER JOIN (
    SELECT nullif(COLUMNS(*), '__HIVE_DEFAULT_PARTITION__')
    FROM (SELECT unnest({{ places }}, recursive := TRUE)) AS folders
) AS partitions USING (sqlcoder_file)
{% else %}
SELECT * FROM read_parquet({{ files }}, hive_partitioning = FALSE, union_by_name = TRUE)
{% endif %}
