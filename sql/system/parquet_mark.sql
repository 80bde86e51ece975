-- What a Parquet file says under a key, if we wrote it. Arrow keeps our marks when it saves the file again.
SELECT coalesce(max(try(decode(value))) FILTER (key = {{ key }}), '') AS mark
FROM parquet_kv_metadata({{ path }})
WHERE (SELECT prefix(file.created_by, 'DuckDB') FROM parquet_file_metadata({{ path }}) AS file)
HAVING bool_or(key = 'created_with' AND try(decode(value)) = {{ maker }})
