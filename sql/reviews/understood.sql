-- What each written decision means, or NULL. It may be a code as it is, as the sheet offers it ("2512 | Developers"),
-- as a number (2512.0), or in other letters.
WITH plain AS (
    SELECT without_case(single_spaced(spelling)) AS spelling, min(code) AS code FROM {{ ref('valid_codes') }}
    GROUP BY ALL
    HAVING min(code) = max(code)
)

SELECT written.*, coalesce(verdict_of(written.cell), exactly.code, offered.code, loosely.code) AS decision
FROM {{ ref('written') }} AS written
LEFT JOIN {{ ref('valid_codes') }} AS exactly ON written.cell = exactly.spelling
LEFT JOIN {{ ref('valid_codes') }} AS offered
    ON
        split_part(written.cell, ' | ', 1) = offered.spelling
        AND split_part(written.cell, ' | ', 2) NOT IN (
            SELECT other.code FROM {{ ref('valid_codes') }} AS other WHERE other.code <> offered.code
        )
LEFT JOIN plain AS loosely
    ON
        loosely.spelling = without_case(if(
            (SELECT bool_or(regexp_matches(valid.code, '^\d+\.\d+$')) FROM {{ ref('valid_codes') }} AS valid),
            written.cell, regexp_replace(written.cell, '^(\d+)[.,]0$', '\1')
        ))
