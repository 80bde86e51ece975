-- Why the written decisions cannot be taken: the first ten faults, each with its row. No row means that they can.
WITH placed AS (
    SELECT *, concat_ws(', ', 'row ' || row_number, 'posting ' || id) AS place FROM {{ ref('understood') }}
),

unknown AS (SELECT * FROM placed WHERE decision IS NULL ORDER BY row_number, id LIMIT 10),

nearest AS (
    SELECT cell, string_agg(code, ', ' ORDER BY nearness) AS codes
    FROM (
        SELECT
            cell,
            code,
            row_number() OVER (
                PARTITION BY cell
                ORDER BY
                    ltrim(code, '0') <> cell ASC, NOT starts_with(code, cell) ASC,
                    damerau_levenshtein(lower(left(cell, 100)), lower(code)) ASC,
                    jaro_winkler_similarity(left(cell, 100), code) DESC, code ASC
            ) AS nearness
        FROM (SELECT DISTINCT cell FROM unknown) AS cells
        CROSS JOIN (SELECT DISTINCT code FROM {{ ref('valid_codes') }}) AS valid
        QUALIFY nearness <= 3
    ) AS ranked
    GROUP BY cell
),

faults AS (
    SELECT
        row_number,
        CASE
            WHEN id IS NULL THEN format('{} has a decision and no {}.', coalesce(nullif(place, ''), 'a row'), {{ id }})
            WHEN looks_like_float(id) THEN converted_message(id, coalesce('row ' || row_number, 'an id'))
            WHEN looks_like_date(cell) OR looks_like_float(cell) THEN converted_message(cell, place)
            ELSE concat(
                    format('{}: "{}" is ', place, left(cell, 60)),
                    if({{ has_classification }}, 'no full code of the classification.', 'not among the codes in use.'),
                    ' Closest: ' || nearest.codes || '.'
                )
        END AS fault
    FROM placed LEFT JOIN nearest USING (cell)
    WHERE decision IS NULL OR id IS NULL OR looks_like_float(id)
    UNION ALL
    SELECT
        min(row_number),
        concat(
            format('posting {} was reviewed as both {} and {}', id, min(decision), max(decision)),
            ', in rows ' || string_agg(row_number, ' and ' ORDER BY row_number), '. Keep one.'
        )
    FROM placed
    WHERE id IS NOT NULL
    GROUP BY id
    HAVING min(decision) <> max(decision)
    UNION ALL
    SELECT
        min(row_number),
        format(
            '{0}: the decision to withdraw is by "{1}". Name that reviewer with --reviewer.', min(place), min(reviewer)
        )
    FROM placed INNER JOIN {{ ref('standing') }} AS standing USING (id)
    ANTI JOIN (SELECT id FROM {{ ref('history') }} WHERE reviewer = {{ reviewer }}) AS own USING (id)
    WHERE placed.decision = 'withdrawn'
    GROUP BY id
)

SELECT
    concat(
        format('{} cannot be used, and nothing of it was stored:', {{ label }}), chr(10),
        array_to_string(list('  ' || fault ORDER BY row_number, fault)[:10], chr(10)),
        if(count(*) > 10, format('{}  and {:,} more.', chr(10), count(*) - 10), ''),
        if(
            NOT {{ has_classification }} AND EXISTS (SELECT 1 FROM unknown),
            chr(10) || 'To allow a code that no posting has yet, name the --classification.', ''
        )
    ) AS problem
FROM faults
HAVING count(*) > 0
