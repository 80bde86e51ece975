-- For each column of evidence, how many labelled postings and others have each value, with the range of their codes.
-- About 10,000 of each kind are looked at, drawn by id. A value is known by its hash.
WITH cells AS (
    SELECT
        code,
        unnest(range({{ columns | length }})) AS place,
        unnest([
            {% for column in columns %}unless_missing(nullif(left({{ column | identifier }}, 100), '')), {% endfor %}
        ]) AS val
    FROM {{ ref('postings') }} CROSS JOIN (SELECT n_postings, n_labelled FROM {{ ref('input_counts') }}) AS sizes
    WHERE scatter(id) % (if(code IS NULL, n_postings - n_labelled, n_labelled) // 10000 + 1)::UBIGINT = 0
)

SELECT
    place,
    stable_hash(val) AS draw,
    count(code) AS labelled,
    count(*) - count(code) AS unlabelled,
    min(code) AS first_code,
    max(code) AS last_code
FROM cells
GROUP BY place, val
