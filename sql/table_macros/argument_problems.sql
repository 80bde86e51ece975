-- The arguments of a macro that are out of range.
SELECT problem
FROM (
    VALUES
    {% for holds, problem in rules %}
    (coalesce({{ holds }}, FALSE), {{ problem }}),
    {% endfor %}
    (TRUE, NULL)
) AS rules (holds, problem)
WHERE NOT holds
