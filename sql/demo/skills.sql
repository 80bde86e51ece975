-- The demo's skills: a few of the occupation's, of its group's, and of those that every advert asks for.
WITH slots AS (
    SELECT *, general_id || '/' || unnest(range(floor(chance(general_id, 'length') ** 0.7 * 10)::INTEGER)) AS slot
    FROM {{ ref('draws') }}
)

SELECT DISTINCT
    general_id,
    one_of(
        CASE
            WHEN chance(slot, 'origin') < 0.35 THEN skills
            WHEN chance(slot, 'origin') < 0.7 THEN group_skills
            ELSE ['teamwork', 'English', 'problem solving', 'flexibility', 'communication', 'time management']
        END,
        chance(slot, 'skill') ** 1.4
    ) AS escoskill_level_3
FROM slots
ORDER BY ALL
