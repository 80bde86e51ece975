-- Why the input cannot be used, the gravest reason first. No row means that it can.
WITH problems AS (
    SELECT 1 AS gravity, converted_message(first_converted_id, format('column "{}"', {{ names.id }})) AS problem
    FROM {{ ref('input_counts') }}
    WHERE first_converted_id IS NOT NULL
    UNION ALL
    SELECT 2, format('column "{}" is empty in all {:,} rows of the postings.', {{ names.id }}, rows_without_id)
    FROM {{ ref('input_counts') }}
    WHERE n_postings = 0 AND rows_without_id > 0
    UNION ALL
    SELECT
        3, format(
            'no "{}" of the skills matches one of the postings. They look like "{}" and "{}": '
            || 'were leading zeros lost, or are the sources from different deliveries?',
            {{ names.id }}, coalesce(first_id_of_skills, ''), first_id
        )
    FROM {{ ref('input_counts') }}
    WHERE n_skill_rows = 0 AND distinct_skill_rows > 0 AND n_postings > 0
    UNION ALL
    SELECT
        4, format(
            'there is no labelled posting to learn from: "{}" has {}. '
            || 'Name another column with --target, use a saved --model, or code titles by an --index.',
            {{ names.target }},
            (
                SELECT coalesce('no full code, but ' || arg_min(reason || ': ' || val, (-n, val)), 'no value')
                FROM {{ ref('given_codes') }} WHERE n > 0
            )
        )
    FROM {{ ref('input_counts') }}
    WHERE {{ needs_labels }} AND n_labelled = 0 AND n_postings > 0
    UNION ALL
    SELECT
        5,
        format('column "{}" has {:,} distinct codes. The limit is {:,}.', {{ names.target }}, count(*), {{ max_codes }})
    FROM {{ ref('given_codes') }}
    WHERE n > 0 AND code IS NOT NULL
    HAVING count(*) > {{ max_codes }}
)

SELECT problem FROM problems
ORDER BY gravity, problem
LIMIT 1
