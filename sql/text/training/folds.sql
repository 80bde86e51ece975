-- The stratified folds of nested cross-validation. Copies are dealt out together.
-- In each `round` but the last, one outer fold is the test and has no `fold`; the rest are dealt into inner folds.
-- The last round's folds are the outer folds themselves. It chooses the setting that the ensemble gets.
WITH outer_folds AS (
    SELECT
        *,
        row_number() OVER (ORDER BY stratum, stable_hash(concat({{ seed }}, ':', copy_id))) % {{ n_folds }} AS fold
    FROM {{ ref('copies') }}
),

dealt AS (
    SELECT
        rounds.round,
        outer_folds.copy_id,
        CASE
            WHEN rounds.round = {{ n_folds }} THEN outer_folds.fold
            WHEN rounds.round <> outer_folds.fold THEN row_number() OVER (
                    PARTITION BY rounds.round, rounds.round = outer_folds.fold
                    ORDER BY
                        outer_folds.stratum, stable_hash(concat_ws(':', {{ seed }}, rounds.round, outer_folds.copy_id))
                ) % {{ n_folds }}
        END AS fold
    FROM outer_folds
    CROSS JOIN range({{ n_folds }} + 1) AS rounds (round)
)

SELECT dealt.round, dealt.fold, examples.*
FROM dealt
INNER JOIN {{ ref('examples') }} AS examples ON dealt.copy_id = examples.copy_id
