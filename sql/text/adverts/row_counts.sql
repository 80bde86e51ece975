-- How many rows have no id, and how many repeat one.
SELECT
    count(*) - count(id) AS n_without_id,
    count(id) - (SELECT count(*) FROM {{ ref('advert_index') }}) AS n_repeats
FROM {{ ref('advert_rows') }}
