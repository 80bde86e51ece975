-- Whether some row has no id, or repeats one.
SELECT has_spare_rows FROM {{ ref('row_counts') }}
