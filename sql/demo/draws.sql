-- Synthetic postings with their true occupation. Some sources label more than others, and a tenth have no group.
SELECT
    (100000000 + n)::VARCHAR AS general_id,
    occupations.* EXCLUDE (upto, weight),
    one_of(
        ['JobsOnline', 'JobsOnline', 'CareerBoard', 'Public employment service', 'StaffAgency'], chance(n, 'source')
    ) AS source,
    chance(n, 'labelled') < if(source = 'JobsOnline', 0.6, 0.35) AS is_labelled,
    chance(n, 'grouped') < 0.9 AS has_group,
    DATE '2025-01-01' + (n * 545 // {{ n_postings }})::INTEGER AS grab_date
FROM (SELECT n, chance(n, 'occupation') AS luck FROM range({{ n_postings }}) AS numbers (n)) AS draws
ASOF JOIN {{ ref('occupations') }} AS occupations ON draws.luck <= occupations.upto
