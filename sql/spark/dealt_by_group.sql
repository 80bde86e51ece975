-- The postings, each with its piece: an equal stretch of the groups laid end to end, so that a large group takes
-- several. An advert's copies stay together.
SELECT
    keyed.* EXCLUDE (copy_key, is_short),
    ((start + (scatter(coalesce(copy_key, hash(id))) % span)::BIGINT) * {{ n_pieces }} // n_all)::INTEGER
        AS sqlcoder_piece
FROM {{ ref('keyed') }} AS keyed
LEFT JOIN {{ ref('group_spans') }} AS spans ON keyed.group_code IS NOT DISTINCT FROM spans.group_code
