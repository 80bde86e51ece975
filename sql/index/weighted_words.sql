-- Each text as two vectors of length 1 over its words: by `weight`, which is that of the likest word of the index, and
-- by `size`. A word with no match weighs as the rarest. Noise counts by its trust.
WITH weights AS (
    SELECT
        asked_id,
        word,
        coalesce(trust, 1) * size AS size,
        coalesce(trust, 1) * coalesce(likest.weight, (SELECT max(known.weight) FROM {{ ref('index_words') }} AS known))
            AS weight
    FROM {{ ref('asked_words') }}
    LEFT JOIN (
        SELECT asked_id, arg_max(weight, (likeness, -word_id)) AS weight FROM {{ ref('word_matches') }} GROUP BY ALL
    ) AS likest USING (asked_id)
    LEFT JOIN {{ ref('index_noise') }} USING (word)
),

spread AS MATERIALIZED (
    SELECT text_id, asked_id, weight, size
    FROM (SELECT text_id, unnest(words) AS word FROM {{ ref('texts') }} WHERE {{ in_part('text_id') }}) AS worded
    INNER JOIN weights USING (word)
)

SELECT text_id, asked_id, weight / all_weight AS weight, size / all_size AS size
FROM spread
INNER JOIN (
    SELECT text_id, sqrt(steady_sum(weight * weight)) AS all_weight, sqrt(steady_sum(size * size)) AS all_size
    FROM spread
    GROUP BY text_id
) AS lengths USING (text_id)
