-- The index's words that are most like each asked word. `letters` is the cosine of their runs of letters. `likeness`
-- comes from that, or from their looking like forms of one word, or from their being one slip of typing apart.
WITH shared AS (
    SELECT asked_id, word_id, sum(on_grid(rarity * rarity, 65536e0)) AS product
    FROM (
        SELECT asked_id, rarity, unnest(word_ids) AS word_id
        FROM (
            SELECT asked_id, unnest(letter_runs(word)) AS run FROM {{ ref('asked_words') }}
            WHERE {{ in_part('asked_id') }}
        ) AS runs
        INNER JOIN {{ ref('index_runs') }} USING (run)
    ) AS meetings
    GROUP BY asked_id, word_id
),

compared AS (
    SELECT
        asked_id,
        word_id,
        known.weight,
        least(product / asked.size / known.size, 1) AS letters,
        least(length(asked.word), length(known.word)) AS shorter,
        greatest(length(asked.word), length(known.word)) AS longer,
        if(left(asked.word, 3) = left(known.word, 3), shared_start(asked.word, known.word), 0) AS n_shared,
        if(shorter >= 5 AND longer - shorter <= 1, damerau_levenshtein(asked.word, known.word) <= 1, FALSE) AS is_slip
    FROM shared
    INNER JOIN {{ ref('asked_words') }} AS asked USING (asked_id)
    INNER JOIN {{ ref('index_words') }} AS known USING (word_id)
    WHERE product >= 0.1 * asked.size * known.size
)

SELECT
    asked_id,
    word_id,
    weight,
    round(greatest(letters, form_likeness(n_shared, shorter, longer), if(is_slip, 0.75, 0)) ** 1.5, 9) AS likeness
FROM compared
WHERE likeness >= 0.16
QUALIFY row_number() OVER (PARTITION BY asked_id ORDER BY likeness DESC, word_id ASC) <= {{ n_words }}
