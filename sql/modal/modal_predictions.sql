-- Every posting to code, with its group's modal code: the whole of `--method modal`, and the others' fallback.
SELECT
    to_code.posting_id,
    modal.modal_code AS code,
    coalesce(modal.modal_share, 0) AS confidence,
    CASE
        WHEN modal.n_candidates IS NULL THEN 'no_match'
        WHEN modal.n_candidates = 1 THEN 'single_candidate'
        ELSE 'frequency'
    END AS method
FROM {{ ref('to_code') }} AS to_code
LEFT JOIN {{ ref('modal_codes') }} AS modal ON to_code.group_code = modal.group_code
