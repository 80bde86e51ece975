-- The demo's postings. Titles and sectors are often those of a neighbouring occupation.
SELECT
    general_id,
    one_of(['', '', '', 'experienced ', 'part-time '], chance(general_id, 'prefix'))
    || one_of(if(chance(general_id, 'vague') < 0.45, group_titles, titles), chance(general_id, 'title')) AS title,
    if(has_group, left(esco, 4), NULL) AS idesco_level_4,
    if(has_group, esco, 'Unclassifiable') AS idesco_level_5,
    if(has_group, occupation, NULL) AS esco_level_5,
    if(is_labelled, code, '') AS cp2021_id_level_5,
    if(is_labelled, code_name, '') AS cp2021_level_5,
    left(cp2021_id_level_5, 7) AS cp2021_id_level_4,
    left(cp2021_id_level_5, 5) AS cp2021_id_level_3,
    if(is_labelled, 'Class ' || cp2021_id_level_3, '') AS cp2021_level_3,
    one_of([sector, sector, '78', '82', ''], chance(general_id, 'sector')) AS idsector,
    source,
    grab_date
FROM {{ ref('draws') }}
ORDER BY general_id
