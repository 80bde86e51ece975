-- Stands in for a method's scores when the group's counts are its whole ranking.
SELECT 0 AS posting_id, NULL::VARCHAR AS code, 0e0 AS score
WHERE FALSE
