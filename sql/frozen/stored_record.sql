-- What a frozen run says of itself. Its model is large, and is not read.
SELECT * EXCLUDE (model) FROM {{ ref('source') }}
