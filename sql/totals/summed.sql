-- The grid's rows added up to wider cells, and to a level of the codes.
SELECT
    wider.wider_id AS cell_id,
    cuts.cut_code AS code,
    {% for name in ['counted', 'certain'] %}
    sum(grid.{{ name | identifier }})::BIGINT AS {{ name | identifier }},
    {% endfor %}
    {% for name in ['given', 'fixed', 'imputed', 'thin', 'doubt', 'open_by_group', 'given_by_group', 'shifted'] %}
    count_sum(grid.{{ name | identifier }}) AS {{ name | identifier }},
    {% endfor %}
    wide_sum(grid.squares) AS squares
FROM {{ ref('source') }} AS grid
INNER JOIN {{ ref('wider') }} AS wider ON grid.cell_id = wider.cell_id
LEFT JOIN {{ ref('cuts') }} AS cuts ON grid.code = cuts.code
GROUP BY ALL
