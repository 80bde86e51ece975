-- A saved model cannot unlearn a code, so it must know none that the classification lacks.
SELECT format(
    'the model can predict "{}", which the classification lacks. Train it again with that one.', min(code)
) AS problem
FROM {{ ref(codes) }} ANTI JOIN {{ ref('classification') }} USING (code)
HAVING count(*) > 0
