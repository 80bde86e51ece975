-- The probabilities of the rows that count by them. Within a coarser code, they are scaled to add up to 1.
SELECT id, cell_id, status, TRUE AS is_open, likely.code, likely.probability::DOUBLE AS share
FROM {{ ref('likely') }} AS likely
INNER JOIN (SELECT * FROM {{ ref('counted_rows') }} WHERE kind = 'open') AS open_rows USING (id)
{% if has_coarse_codes %}
UNION ALL
SELECT
    id,
    cell_id,
    status,
    FALSE,
    likely.code,
    likely.probability::DOUBLE / (sum(to_units(likely.probability::DOUBLE)) OVER (PARTITION BY id) / 1e12)
FROM {{ ref('likely') }} AS likely
INNER JOIN (SELECT * FROM {{ ref('counted_rows') }} WHERE kind = 'within') AS within_rows USING (id)
{% endif %}
