-- JSON lines, or an array of objects. Without `columns`, their types are told from every record.
SELECT *
FROM read_json(
        {{ path }}, format = 'auto', records = TRUE, compression = 'uncompressed', hive_partitioning = FALSE,
        {% if columns %}
        columns = {{ columns }}
        {% else %}
        sample_size = -1, map_inference_threshold = -1, field_appearance_threshold = 0
        {% endif %}
    )
