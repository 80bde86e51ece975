-- The label of each id that has one. An unknown label, or two different ones, is refused.
SELECT
    id,
    CASE
        WHEN bool_or(yes_or_no(spelling) IS NULL)
            THEN error(format(
                    'sqlcoder: advert {} has the unknown label "{}". Write true and false, yes and no, or 1 and 0.',
                    id, min(spelling) FILTER (yes_or_no(spelling) IS NULL)
                ))
        WHEN bool_or(yes_or_no(spelling)) <> bool_and(yes_or_no(spelling))
            THEN error(format('sqlcoder: advert {} is labelled both yes and no. Keep one label.', id))
        ELSE bool_or(yes_or_no(spelling))
    END AS label
FROM (SELECT id, label::VARCHAR AS spelling FROM {{ ref('source') }}) AS given
WHERE id IS NOT NULL AND lower(spelling) NOT IN ('na', 'nan')
GROUP BY id
