-- One row: how many pairs of an imputed and a labelled posting are one advert.
SELECT coalesce(sum(imputed.n_copies::BIGINT * labelled.n_copies), 0)::BIGINT AS n
FROM {{ ref('copy_sets') }} AS imputed
INNER JOIN {{ ref('labelled_copies') }} AS labelled ON imputed.copy_key = labelled.copy_key
