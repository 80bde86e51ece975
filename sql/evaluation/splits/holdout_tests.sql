-- Repeated stratified holdout: adverts are lined up by code, shuffled within it, and taken at even steps.
-- An advert is tested with all its copies.
WITH lined AS (
    SELECT
        repeats.n,
        judged.advert_id,
        row_number() OVER (
            PARTITION BY repeats.n ORDER BY judged.truth, stable_hash(
                concat(judged.id, ':', {{ seed }}, ':', repeats.n)
            )
        ) + chance({{ seed }}, repeats.n) / {{ test_share }} AS place
    FROM {{ ref('judged') }} AS judged
    CROSS JOIN range(1, {{ repeats }} + 1) AS repeats (n)
    WHERE judged.posting_id = judged.advert_id
)

SELECT lined.n::VARCHAR AS split, copies.posting_id, NULL::DATE AS before
FROM lined
INNER JOIN {{ ref('judged') }} AS copies ON lined.advert_id = copies.advert_id
WHERE floor(place * {{ test_share }}) > floor((place - 1) * {{ test_share }})
