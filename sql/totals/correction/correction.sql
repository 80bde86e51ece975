-- How the probabilities give each code's total. A posting keeps the share `keep` of its probability of a code, and
-- all the rest of it goes to the codes by `spread`. So a posting counts once, and any set of them adds up.
-- No code falls under a tenth of the model's total. What that adds is taken from the others by their doubt, and
-- beyond all their doubt from every code by its size.
-- A total's variance is its doubt times `chance` plus `sampling`, and then `unknown`.
WITH summed AS (
    SELECT
        code,
        exact_sum(kept) AS kept,
        exact_sum(modelled) AS modelled,
        greatest(exact_sum(total), 0.1 * exact_sum(modelled)) AS raised,
        least(exact_sum(estimates.doubt), raised - 0.1 * exact_sum(estimates.modelled)) AS room,
        exact_sum(doubt) AS doubt,
        exact_sum(chance) AS chance,
        exact_sum(sampling) AS sampling,
        exact_sum(unknown) AS unknown
    FROM {{ ref('estimates') }} AS estimates
    GROUP BY code
),

lowered AS (
    SELECT
        *,
        raised - room * least(ratio_of(sum(exact(raised - modelled)) OVER (), sum(exact(room)) OVER ()), 1) AS total
    FROM summed
),

scaled AS (
    SELECT * REPLACE (total * ratio_of(sum(exact(modelled)) OVER (), sum(exact(total)) OVER ()) AS total) FROM lowered
)

SELECT
    code,
    if(kept > total, total / kept, 1) AS keep,
    greatest(total - kept, 0) + 1e-9 * total AS spread,
    if(doubt > 1e-6, chance / doubt, 1) AS chance,
    if(doubt > 1e-6, sampling / doubt, 1) AS sampling,
    unknown
FROM scaled
ORDER BY code
