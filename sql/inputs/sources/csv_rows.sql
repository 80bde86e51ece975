-- A text file, read with nothing guessed: a guess from the first rows would retype later codes.
SELECT
    *{% if row_number %}, {{ skip }} + row_number() OVER () AS {{ row_number | identifier }}{% endif %}

FROM read_csv(
        {{ path }}, auto_detect = FALSE, header = FALSE, skip = {{ skip }}, delim = {{ delimiter }}, quote = '"',
        escape = '"', columns = {{ columns }}, max_line_size = {{ max_line }}, buffer_size = {{ 2 * max_line }},
        hive_partitioning = FALSE, compression = 'none'
    )
