-- Whether a term gains just what the value rises. Steps can then be much shorter, and so quicker to plan.
SELECT is_linear({{ distance }}) AS is_linear
