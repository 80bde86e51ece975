-- Why each row is doubtful, in a few words.
SELECT
    shown.posting_id,
    CASE
        WHEN shown.has_nothing THEN 'no skills or text to go by'
        WHEN nullif(shown.group_code, 'all') IS NOT NULL AND known.group_code IS NULL
            THEN 'nothing in its group has a given code'
        WHEN shown.n_taught > 0 THEN format('no label is like it, or like {:,} more of its kind', shown.n_taught)
        WHEN probabilities[1] IS NULL THEN 'no code was found'
        WHEN list_contains({{ coarse_codes }}::VARCHAR[], shown.given_code) THEN 'given only as ' || shown.given_code
        WHEN probabilities[1] >= 0.8 THEN if(shown.copies > 1, 'fairly sure, but it has copies', 'fairly sure')
        WHEN shown.group_code IS NULL THEN 'it has no group'
        WHEN probabilities[1] < 0.25 THEN 'no code stands out'
        WHEN probabilities[2] >= probabilities[1] / 2 THEN 'two codes are close'
        ELSE 'weak evidence for the first code'
    END AS reason
FROM {{ ref('shown') }} AS shown
LEFT JOIN {{ ref('suggestions') }} AS suggested ON shown.posting_id = suggested.posting_id
LEFT JOIN (SELECT DISTINCT group_code FROM {{ ref('labelled') }}) AS known ON shown.group_code = known.group_code
