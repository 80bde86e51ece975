-- The schema that a table's qualifiers mean.
SELECT schemas.database_name, schemas.schema_name
FROM duckdb_schemas() AS schemas
WHERE list_transform({{ parts }}::VARCHAR[], lambda part: lower(part)) IN (
        [lower(schemas.database_name), lower(schemas.schema_name)],
        if(schemas.database_name = current_database(), [lower(schemas.schema_name)], NULL),
        if(schemas.schema_name = 'main', [lower(schemas.database_name)], NULL),
        if(schemas.database_name = current_database() AND schemas.schema_name = current_schema(), [], NULL)
    )
