-- What each posting's tokens say for each code: the sum of their weights, of their shares, and for each peak of the
-- shares' fourth powers. The head of its near scope and code 0 get a `support` of 1 more, so they always have a row.
-- Other codes have one if their shares reach `min_support`.
WITH parts AS (
    SELECT posting_id, code_id, source_id, scale * weight AS part, share, fourth_power(share) AS power
    FROM {{ ref('token_matches') }}
    UNION ALL
    SELECT queries.posting_id, unnest(terms.head_ids), 0::SMALLINT, 0, 1, 0
    FROM {{ ref('chunk_queries') }} AS queries
    INNER JOIN {{ ref('near_terms') }} AS terms ON queries.near_id = terms.near_id
)

SELECT
    posting_id,
    code_id,
    sum(on_grid(part, 65536e0)) AS weight,
    {% for source in peaks %}
    sum(if(source_id = source_of({{ source.kind_id }}, {{ source.is_wide }}), power, 0))
        AS {{ source.name | identifier }},
    {% endfor %}
    sum(share) AS support
FROM parts
GROUP BY posting_id, code_id
HAVING support >= {{ min_support }}
