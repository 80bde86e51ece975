-- One row: how far labelling goes by the advert, so that its copies count as one draw. It is 1 if no imputed posting
-- has a labelled copy, and 0 if they have as many as labelling each posting on its own would give them.
-- Where no two imputed postings are copies, that cannot be told, and it is 1.
WITH counts AS (
    SELECT
        coalesce(sum(imputed.n_copies * labelled.n_copies), 0) AS mixed_pairs,
        (SELECT sum(n_copies * (n_copies - 1e0)) FROM {{ ref('copy_sets') }}) AS imputed_pairs,
        (SELECT sum(n) FROM {{ ref('labels') }}) / (SELECT count(*) FROM {{ ref('keys') }}) AS labels_for_each
    FROM {{ ref('copy_sets') }} AS imputed
    INNER JOIN {{ ref('labelled_copies') }} AS labelled ON imputed.copy_key = labelled.copy_key
)

SELECT greatest(1 - ratio_of(mixed_pairs, labels_for_each * imputed_pairs), 0) AS togetherness FROM counts
