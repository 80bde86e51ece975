-- How well each text matches the codes of its near entries. Each word counts by its likeness to its best match.
--   nearest, next_nearest   the cosine with the code's nearest entry, and with the next or else 0.7 of the first
--   of_text, of_entry       the share of the text that the nearest entry has, and the other way round
--   of_both                 the highest product of those two shares
--   of_text_in_code         the share of the text that any of the code's entries has
--   profile                 the cosine with the code's profile, in which long words weigh more
-- A cosine passes 1 where two words match the same one. Among equally near entries, each share is the highest.
-- Code 0 stands for all other codes.
WITH matches AS MATERIALIZED (
    SELECT text_id, asked_id, word_id, words.weight, size, likeness
    FROM {{ ref('weighted_words') }} AS words INNER JOIN {{ ref('word_matches') }} USING (asked_id)
),

pairs AS MATERIALIZED (
    SELECT text_id, entry_id, code_id, asked_id, word_id, weight, part, likeness
    FROM {{ ref('near_entries') }}
    INNER JOIN {{ ref('index_entries') }} USING (entry_id)
    INNER JOIN matches USING (text_id, word_id)
),

from_text AS (
    SELECT text_id, entry_id, code_id, sum(on_grid(gain, 64e0)) AS cosine, sum(on_grid(share, 64e0)) AS of_text
    FROM (
        SELECT
            text_id, entry_id, code_id, max(likeness * weight * part) AS gain, max(likeness * weight * weight) AS share
        FROM pairs
        GROUP BY text_id, entry_id, code_id, asked_id
    ) AS by_word
    GROUP BY text_id, entry_id, code_id
),

from_entry AS (
    SELECT text_id, entry_id, sum(on_grid(share, 64e0)) AS of_entry
    FROM (
        SELECT text_id, entry_id, max(likeness * part * part) AS share FROM pairs GROUP BY text_id, entry_id, word_id
    ) AS by_word
    GROUP BY text_id, entry_id
),

by_entries AS MATERIALIZED (
    SELECT
        text_id,
        code_id,
        max(cosine) AS nearest,
        coalesce(max(cosine, 2)[2], 0.7 * nearest) AS next_nearest,
        key_share(max(share_key(cosine, of_text))) AS of_text,
        key_share(max(share_key(cosine, of_entry))) AS of_entry,
        max(from_text.of_text * from_entry.of_entry) AS of_both
    FROM from_text INNER JOIN from_entry USING (text_id, entry_id)
    GROUP BY text_id, code_id
),

by_profile AS (
    SELECT text_id, code_id, sum(on_grid(share, 64e0)) AS of_text_in_code, sum(product) AS profile
    FROM (
        SELECT
            text_id, code_id, max(likeness * weight * weight) AS share,
            sum(on_grid(likeness * size * part, 64e0)) AS product
        FROM by_entries
        INNER JOIN matches USING (text_id)
        INNER JOIN {{ ref('index_profiles') }} USING (code_id, word_id)
        GROUP BY text_id, code_id, asked_id
    ) AS by_word
    GROUP BY text_id, code_id
)

SELECT
    text_id, code_id, nearest, next_nearest, of_text, of_entry, of_both, of_text_in_code, profile,
    0e0 AS none_of_these, 0e0 AS none_beside_nearest
FROM by_entries INNER JOIN by_profile USING (text_id, code_id)
UNION ALL
SELECT text_id, 0, 0, 0, 0, 0, 0, 0, 0, 1, max(nearest) FROM by_entries GROUP BY text_id
