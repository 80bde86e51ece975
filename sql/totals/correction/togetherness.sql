-- One row: how far labelling goes by the advert, so that its copies count as one draw. It is 1 if no imputed posting
-- has a labelled copy, and 0 if they have as many as labelling each posting on its own would give them.
-- Where no two imputed postings are copies, that cannot be told, and it is 1.
WITH counts AS (
    SELECT
        (SELECT sum(mixed.n) FROM {{ ref('mixed_pairs') }} AS mixed) AS n_mixed,
        sum(n_others) AS n_imputed_pairs,
        (SELECT sum(labels.n) FROM {{ ref('labels') }} AS labels) / sum(n) AS labels_for_each
    FROM {{ ref('open_counts') }}
)

SELECT greatest(1 - ratio_of(n_mixed, labels_for_each * n_imputed_pairs), 0) AS togetherness FROM counts
