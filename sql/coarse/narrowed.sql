-- Each allowed code's share of a posting's odds, the likeliest first. A tie goes to the smaller code.
WITH relative AS (
    SELECT *, exp(log_odds - max(log_odds) OVER (PARTITION BY posting_id)) AS odds FROM {{ ref('log_odds') }}
)

SELECT
    posting_id,
    row_number() OVER (PARTITION BY posting_id ORDER BY round(odds, 9) DESC, code ASC)::SMALLINT AS rank,
    code,
    least(odds / (sum(to_units(odds)) OVER (PARTITION BY posting_id) / 1e12), 1) AS probability,
    method
FROM relative
