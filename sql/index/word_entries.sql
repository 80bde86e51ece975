-- For each asked word, the entries to which it can add most.
SELECT asked_id, key_entry(entry_key) AS entry_id, key_value(entry_key) AS gain
FROM (
    SELECT asked_id, unnest(max(value_key(gain, entry_id), {{ most_entries }})) AS entry_key
    FROM (
        SELECT asked_id, entry_id, max(likeness * part) AS gain
        FROM {{ ref('word_matches') }} INNER JOIN {{ ref('index_entries') }} USING (word_id)
        WHERE is_short AND asked_id IN (SELECT used.asked_id FROM {{ ref('weighted_words') }} AS used)
        GROUP BY asked_id, entry_id
    ) AS gains
    GROUP BY asked_id
) AS best
