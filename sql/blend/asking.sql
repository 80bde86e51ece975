-- The postings to code, as the model meets them. One without a date counts as later, if the model knows of dates.
SELECT
    *,
    0 AS left_out,
    {{ later_than }} IS NOT NULL AND coalesce(first_seen > {{ later_than }}::DATE, TRUE) AS is_later,
    NULL::INTEGER AS true_id
FROM {{ ref('keyed') }}
