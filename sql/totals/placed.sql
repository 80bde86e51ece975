-- Each row of the result with its cell, and with how it counts:
--   given, reviewed   wholly for its code. So does an imputed row whose code someone has changed, as `edited`
--   open              by its probabilities, corrected
--   within            by its probabilities, inside the coarser code that it came with
--   guessed           wholly for its code, as it has no probabilities
WITH located AS (
    SELECT postings.id, postings.group_code, places.cell_id, places.is_inside
    FROM {{ ref('postings') }} AS postings
    INNER JOIN {{ ref('places') }} AS places
        ON
            if({{ is_timed }}, postings.first_seen, NULL) IS NOT DISTINCT FROM places.first_seen
            {% for n in range(1, n_columns + 1) %}
            AND postings.covariate_{{ n }} IS NOT DISTINCT FROM places.by_{{ n }}
            {% endfor %}
)

SELECT
    coded.id,
    coded.code,
    coded.method,
    coded.confidence::DOUBLE AS confidence,
    located.id IS NOT NULL AS is_found,
    coalesce(located.cell_id, 0) AS cell_id,
    coalesce(located.is_inside, in_period(NULL::DATE, {{ since }}::DATE, {{ until }}::DATE)) AS is_inside,
    coalesce(located.group_code, '') AS group_code,
    CASE
        WHEN coded.method IN ('given', 'reviewed') THEN coded.method
        WHEN unweighed.id IS NOT NULL THEN if(unweighed.is_edited, 'edited', 'guessed')
        WHEN list_contains({{ coarse_codes }}::VARCHAR[], coded.given_code::VARCHAR) THEN 'within'
        ELSE 'open'
    END AS kind
FROM {{ ref('coded') }} AS coded
LEFT JOIN located ON coded.id = located.id
LEFT JOIN {{ ref('unweighed') }} AS unweighed ON coded.id = unweighed.id
