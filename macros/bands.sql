-- A count as one of a few bands.
CREATE MACRO size_band(n) AS
CASE
    WHEN n = 0 THEN '0'
    WHEN n <= 10 THEN '1-10'
    WHEN n <= 50 THEN '11-50'
    WHEN n <= 250 THEN '51-250'
    WHEN n <= 1000 THEN '251-1000'
    ELSE '1001+'
END;

-- A number of skills as one of a few bands.
CREATE MACRO length_band(n) AS
CASE WHEN n = 0 THEN '0' WHEN n <= 4 THEN '1-4' WHEN n <= 9 THEN '5-9' WHEN n <= 19 THEN '10-19' ELSE '20+' END;
