-- Chunks of about `chunk_bytes` of working memory. They follow the stored order, so that each reads one stretch.
WITH sized AS (
    SELECT
        advert,
        row_id,
        {{ advert_bytes }}
        {% for field in range(n_fields) %}
        + {{ text_bytes }} * coalesce(strlen({{ ('text_' ~ field) | identifier }}), 0)
        {% endfor %}
            AS n_bytes
    FROM {{ ref('adverts') }}
)

SELECT advert, row_id, (sum(n_bytes) OVER (ORDER BY row_id) // {{ chunk_bytes }})::INTEGER AS chunk
FROM sized
