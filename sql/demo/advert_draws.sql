-- The hidden truth of synthetic adverts. Software jobs grow from about 12% to 30% over six years.
SELECT
    n,
    'A' || lpad(n::VARCHAR, 5, '0') AS id,
    DATE '2019-01-01' + floor(chance(n, 'day') * 2191)::INTEGER AS day,
    chance(n, 'software') < 0.12 + 0.036 * (year(day) - 2019) AS is_software,
    -- The share of an advert's duties that sound like software. The two kinds overlap.
    if(is_software, 0.25 + 0.65 * chance(n, 'mix'), 0.25 * chance(n, 'mix') ** 2) AS mix
FROM range(1, {{ n_adverts }} + 1) AS numbers (n)
