-- Why the input cannot be used, the gravest reason first. No row means that it can.
WITH code_values AS (
    SELECT {{ names.target }} AS column_name, code AS val, min(posting_id) AS posting_id
    FROM {{ ref('postings') }} GROUP BY code
    UNION ALL
    SELECT {{ names.restrictor }}, group_code, min(posting_id) FROM {{ ref('postings') }} GROUP BY group_code
    UNION ALL
    SELECT {{ names.id }}, id, posting_id FROM {{ ref('postings') }} WHERE looks_like_float(id)
),

problems AS (
    SELECT 1 AS gravity, converted_message(val, format('column "{}" (posting {})', column_name, id)) AS problem
    FROM code_values INNER JOIN {{ ref('postings') }} USING (posting_id)
    WHERE looks_like_float(val) OR looks_like_date(val)
    UNION ALL
    SELECT 2, format('column "{}" is empty in all {:,} rows of the postings.', {{ names.id }}, rows_without_id)
    FROM {{ ref('input_counts') }}
    WHERE n_postings = 0 AND rows_without_id > 0
    UNION ALL
    SELECT
        3, format(
            'no "{}" of the skills matches one of the postings. They look like "{}" and "{}": '
            || 'were leading zeros lost, or are the sources from different deliveries?',
            {{ names.id }},
            (SELECT coalesce(min(id), '') FROM {{ ref('skill_sets') }}),
            (SELECT min(id) FROM {{ ref('postings') }} WHERE posting_id = 1)
        )
    FROM {{ ref('input_counts') }}
    WHERE n_skill_rows = 0 AND distinct_skill_rows > 0 AND n_postings > 0
    UNION ALL
    SELECT
        4, format(
            'there is no labelled posting to learn from: "{}" is empty in every row. '
            || 'Name another column with --target, or use a saved model with --model.', {{ names.target }}
        )
    FROM {{ ref('input_counts') }}
    WHERE {{ needs_labels }} AND n_labelled = 0 AND n_postings > 0
    UNION ALL
    SELECT
        5,
        format('column "{}" has {:,} distinct codes. The limit is {:,}.', column_name, count(val), {{ max_codes }})
    FROM code_values
    WHERE column_name = {{ names.target }}
    GROUP BY column_name
    HAVING count(val) > {{ max_codes }}
)

SELECT problem FROM problems
ORDER BY gravity, problem
LIMIT 1
