-- What changes whenever a table's rows are written: their number, and the sum of the transactions that wrote them.
SELECT count(*) AS n_rows, count(*) || '-' || coalesce(sum(age('3'::XID)::BIGINT - age(xmin)), 0) AS version
FROM {{ table }}
