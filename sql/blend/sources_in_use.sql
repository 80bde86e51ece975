-- The kinds of token that the labelled postings have.
SELECT coalesce(list(DISTINCT kind), []) AS kinds FROM {{ ref('cell_tokens') }}
