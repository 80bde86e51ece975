-- Each total with its 95% interval. The variance is taken to grow with the imputed part, as a count's does, so a rare
-- code's interval reaches further up than down. A quarter of a posting is added to both, so that none has no width.
-- That `lean` is at most four postings and a standard error, as a total near 0 would make it boundless.
-- The interval stays between the certain rows and those plus all of the cell's imputed ones. That of an `unlearned`
-- code reaches up to the most of those that it may have. A lower end that claims less than one imputed row claims none.
WITH sized AS (
    SELECT
        summed.*,
        fixed + shifted AS part,
        sum(if(code IS NULL, 0, counted - certain)) OVER (PARTITION BY cell_id) AS room,
        coalesce(variances.variance, 0) + 0.25 AS padded,
        least(1.96 ** 2 * padded / (part + 0.25) / 2, 4 + sqrt(padded)) AS lean,
        sqrt(1.96 ** 2 * padded + lean * lean) AS reach,
        part + lean - reach AS lowest,
        greatest(part + lean + reach, room * unlearned.most) AS highest
    FROM {{ ref('summed') }} AS summed
    LEFT JOIN {{ ref('variances') }} AS variances USING (cell_id, code)
    LEFT JOIN {{ ref('unlearned') }} AS unlearned USING (code)
)

SELECT
    cell_id,
    code,
    counted,
    certain + part AS total,
    if({{ has_intervals }}, certain + if(code IS NULL, part, if(lowest < 1, 0, lowest)), NULL) AS lower,
    if({{ has_intervals }}, certain + if(code IS NULL, part, greatest(least(highest, room), part)), NULL) AS upper,
    if(code IS NULL, 0, part) AS imputed
FROM sized
WHERE counted > 0 OR part > 0
