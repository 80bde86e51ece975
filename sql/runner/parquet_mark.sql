-- What made a Parquet file, if it says.
SELECT try(decode(value)) AS maker FROM parquet_kv_metadata({{ path }})
WHERE key = 'created_with'
