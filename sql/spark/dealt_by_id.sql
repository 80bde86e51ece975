-- The rows, each with its piece. All rows of an id meet in one.
SELECT *, (scatter(id) % {{ n_pieces }}::UBIGINT)::INTEGER AS sqlcoder_piece FROM {{ ref('source') }}
