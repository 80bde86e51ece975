-- The likely codes of each imputed posting: from this run, or from the earlier one whose row it keeps.
SELECT posting_id, code, probability FROM {{ ref('probabilities') }}
UNION ALL
SELECT kept.posting_id, earlier.code, earlier.probability
FROM {{ ref('previous_probabilities') }} AS earlier INNER JOIN {{ ref('kept') }} AS kept USING (id)
