-- One row: the weight of each feature of a match, and of each expert.
SELECT {% for name, weight in weights.items() %}{{ weight }} AS {{ name | identifier }}, {% endfor %}
