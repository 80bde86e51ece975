-- The entries that are compared with each text: those to which its words add most.
SELECT text_id, key_entry(entry_key) AS entry_id, key_value(entry_key) AS nearness
FROM (
    SELECT text_id, unnest(max(value_key(nearness, entry_id), {{ n_entries }})) AS entry_key
    FROM (
        SELECT text_id, entry_id, sum(on_grid(weight * gain, 65536e0)) AS nearness
        FROM {{ ref('weighted_words') }} INNER JOIN {{ ref('word_entries') }} USING (asked_id)
        GROUP BY text_id, entry_id
    ) AS summed
    GROUP BY text_id
) AS best
