-- `dates` for a column that holds dates already, or none.
SELECT DISTINCT date_text, date_text::DATE AS calendar_day, NULL::VARCHAR AS problem FROM {{ source }}
