-- The words of the model's terms.
SELECT unnest(string_split(term, ' ')) AS word
FROM {{ ref('terms') }}
