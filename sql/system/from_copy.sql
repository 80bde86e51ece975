-- In DuckDB: the rows that the server's COPY wrote. Empty text is in quotes, and NULL is not.
SELECT {% for column in columns %}{{ column.received }} AS {{ column.name | identifier }}, {% endfor %}TRUE AS sqlcoder_row  -- noqa
FROM read_csv(  -- noqa
    {{ path }}, auto_detect = FALSE, header = FALSE, delim = ',', quote = '"', escape = '"', new_line = '\n',
    allow_quoted_nulls = FALSE, columns = {{ texts }}, max_line_size = {{ longest }}, buffer_size = {{ 2 * longest }},
    hive_partitioning = FALSE
)
