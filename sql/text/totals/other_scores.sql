-- Saved predictions that the model does not give again. They may have been rounded, and a few texts may have changed.
SELECT
    format(
        'the predictions are not from this model: advert {} has {:.3f} there, and gets {:.3f} from it.',
        min(id), arg_min(saved.probability, id), arg_min(fresh.probability, id)
    ) AS problem
FROM {{ ref('saved_scores') }} AS saved INNER JOIN {{ ref('scores') }} AS fresh USING (id)
WHERE abs(saved.probability - fresh.probability) > 0.0051
HAVING count(*) > (SELECT count(*) FROM {{ ref('scores') }}) // 50
