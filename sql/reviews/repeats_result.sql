-- Whether a list is a result under another cover: it has nearly all of 100 or more imputed codes, just as they are.
SELECT count(*) >= 100 AND count(listed.id) >= 0.98 * count(*) AS is_result
FROM {{ ref('result') }} AS result
LEFT JOIN (SELECT DISTINCT id, cell FROM {{ ref('picked') }}) AS listed
    ON as_key(result.{{ id | identifier }}, '') = listed.id AND result.{{ target | identifier }} = listed.cell
WHERE result.method NOT IN ('given', 'reviewed') AND result.{{ target | identifier }} IS NOT NULL
