-- The other postings of each advert that was given a decision outside a sample, but for those with one of their own.
SELECT others.id, decided.id AS copy_of
FROM {{ ref('decisions') }} AS decided
INNER JOIN {{ ref('adverts') }} AS own ON decided.id = own.id
INNER JOIN {{ ref('adverts') }} AS others ON own.likeness = others.likeness AND own.id <> others.id
ANTI JOIN (SELECT id FROM {{ ref('in_force') }} WHERE NOT is_copy) AS settled ON others.id = settled.id
WHERE own.is_advert AND decided.origin <> 'sample' AND decided.decision <> 'withdrawn'
