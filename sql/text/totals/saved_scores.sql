-- Predictions that were written earlier, one for each id. Anything but probabilities is refused.
WITH parsed AS (
    SELECT DISTINCT id, try_cast(replace(COLUMNS('^(probability|lower|upper)$'), ',', '.') AS DOUBLE)
    FROM {{ ref('source') }}
    WHERE id IS NOT NULL
)

SELECT *
FROM parsed
QUALIFY CASE
        WHEN count(*) OVER (PARTITION BY id) > 1
            THEN error(format('sqlcoder: the predictions hold advert {} twice, with different values.', id))
        WHEN 0 <= lower AND lower <= probability AND probability <= upper AND upper <= 1 THEN TRUE
        ELSE error(format('sqlcoder: the prediction for advert {} is not a probability within its bounds.', id))
    END
