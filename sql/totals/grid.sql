-- A row for each cell and code. Every column adds up over cells and over codes.
--   counted          the rows whose code it is
--   given, squares   the weights of those that the vendor gave, and their squares, with one factor at most 10,000
--   certain          the rows that were given, reviewed or edited
--   fixed            the other rows that no correction moves
--   imputed, thin    from the open rows; the part of that which is spread
--   doubt            the variance that the imputed rows would have by their probabilities alone
--   open_by_group, given_by_group   the open and the given rows, each divided as its group's given codes are
WITH sizes AS (
    SELECT
        cell_id,
        status,
        group_code,
        coalesce(sum(n) FILTER (kind = 'open'), 0)::BIGINT AS n_open,
        coalesce(sum(n) FILTER (kind = 'given'), 0)::BIGINT AS n_given
    FROM {{ ref('row_counts') }}
    WHERE {{ has_cells }}
    GROUP BY ALL
),

parts AS (
    SELECT
        cell_id,
        status,
        hierarchy.cut_code AS code,
        sum(n) AS counted,
        count_sum(if(kind = 'given', n * weight, 0)) AS given,
        wide_sum(if(kind = 'given', n * weight * least(weight, 10000), 0)) AS squares,
        sum(n) FILTER (kind IN ('given', 'reviewed', 'edited')) AS certain,
        sum(n) FILTER (kind = 'guessed')::DOUBLE AS fixed
    FROM {{ ref('row_counts') }} AS counts
    LEFT JOIN {{ ref('code_levels') }} AS hierarchy ON counts.code = hierarchy.code
    LEFT JOIN (SELECT DISTINCT group_code, weight FROM {{ ref('group_shares') }}) AS weights USING (group_code)
    GROUP BY ALL
    UNION ALL BY NAME
    SELECT cell_id, status, cut_code AS code, summed AS fixed, doubt
    FROM {{ ref('share_sums') }} INNER JOIN {{ ref('code_levels') }} USING (code)
    WHERE NOT is_open
    UNION ALL BY NAME
    SELECT cell_id, status, code, kept + thin AS imputed, thin, doubt + thin AS doubt FROM {{ ref('corrected') }}
    UNION ALL BY NAME
    SELECT
        cell_id,
        status,
        code,
        count_sum(sizes.n_open * share) AS open_by_group,
        count_sum(n_given * weight * share) AS given_by_group
    FROM sizes INNER JOIN {{ ref('group_shares') }} USING (group_code)
    GROUP BY ALL
)

SELECT
    cell_id,
    status,
    code,
    {% for name in ['counted', 'certain'] %}
    coalesce(sum({{ name | identifier }}), 0)::BIGINT AS {{ name | identifier }},
    {% endfor %}
    {% for name in ['given', 'fixed', 'imputed', 'thin', 'doubt', 'open_by_group', 'given_by_group'] %}
    coalesce(count_sum({{ name | identifier }}), 0) AS {{ name | identifier }},
    {% endfor %}
    coalesce(wide_sum(squares), 0) AS squares,
    coalesce(count_sum(parts.imputed), 0) AS shifted
FROM parts
GROUP BY cell_id, status, code
