-- Repeated stratified holdout: postings are lined up by code, shuffled within it, and taken at even steps.
WITH lined AS (
    SELECT
        repeats.n,
        judged.posting_id,
        row_number() OVER (
            PARTITION BY repeats.n ORDER BY judged.truth, stable_hash(
                concat(judged.id, ':', {{ seed }}, ':', repeats.n)
            )
        ) + chance({{ seed }}, repeats.n) / {{ test_share }} AS place
    FROM {{ ref('judged') }} AS judged
    CROSS JOIN range(1, {{ repeats }} + 1) AS repeats (n)
)

SELECT n::VARCHAR AS split, posting_id, NULL::DATE AS before
FROM lined
WHERE floor(place * {{ test_share }}) > floor((place - 1) * {{ test_share }})
