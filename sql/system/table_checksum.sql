-- A checksum of a table's rows in any order, after a sample that shows whether hash() is still the same function.
SELECT
    format(
        '{:x}-{:x}-{:x}',
        hash('a text of more than twelve bytes', 'short', 0.1e0, TRUE, NULL::VARCHAR, 7::UBIGINT) % 65536,
        count(*),
        (coalesce(sum(scatter(row_hash)), 0) % 18446744073709551615)::UBIGINT
    ) AS checksum
FROM (SELECT hash(*COLUMNS(*)) AS row_hash FROM {{ ref('source') }}) AS hashed
