-- The adverts that each model of the ensemble learns from: a stratified four fifths, with copies kept together.
WITH drawn AS (
    SELECT members.member, copies.copy_id
    FROM {{ ref('copies') }} AS copies
    CROSS JOIN range({{ n_models }}) AS members (member)
    QUALIFY row_number() OVER (
            PARTITION BY members.member, copies.stratum
            ORDER BY stable_hash(concat_ws(':', {{ seed }}, 'member', members.member, copies.copy_id))
        ) % 5 <> 0
)

SELECT drawn.member, list_sort(list(examples.example)) AS examples
FROM drawn
INNER JOIN {{ ref('examples') }} AS examples ON drawn.copy_id = examples.copy_id
GROUP BY drawn.member
ORDER BY drawn.member
