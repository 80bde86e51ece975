-- What a frozen run says of itself, with the file of its saved model. Later releases may add columns, but keep these.
-- noqa: disable=LT02
SELECT
    {{ frozen_at }}::TIMESTAMP AS frozen_at,
    {{ since }}::DATE AS since,
    {{ until }}::DATE AS until,
    {{ run_id }}::VARCHAR AS run_id,
    {{ started_at }}::TIMESTAMP AS started_at,
    {{ method }}::VARCHAR AS method,
    {{ model_id }}::VARCHAR AS model_id,
    {{ parameters }} AS parameters,
    {% if model_file %}
    (SELECT content FROM read_blob({{ model_file }})) AS model
    {% else %}
    NULL::BLOB AS model
    {% endif %}
