-- Accuracy reweighted to the unlabelled postings. Each takes the accuracy of the narrowest cell around it with five
-- test rows. A group that no labelled posting has takes that of the test rows whose group had none in training.
-- Those cells hold the test rows without a twin in training. A posting with a labelled copy takes instead the accuracy
-- of the rows with one: of its number of skills if they are five, or else of all if those are.
WITH tests AS (
    SELECT *, length_band(n_skills) AS band FROM {{ ref('all_outcomes') }}
),

twins AS (
    SELECT place, band, avg(is_right) AS accuracy
    FROM tests
    WHERE has_twin
    GROUP BY GROUPING SETS ((place, band), (place))
    HAVING count(*) >= 5
),

cells AS (
    SELECT
        place,
        group_code,
        source_name,
        band,
        grouping(group_code, source_name, band) AS width,
        avg(is_right) AS accuracy
    FROM tests
    WHERE NOT has_twin
    GROUP BY
        GROUPING SETS (
            (place, group_code, source_name, band), (place, group_code, band), (place, group_code),
            (place, source_name, band), (place, band)
        )
    HAVING count(*) >= 5
),

overall AS (
    SELECT
        place,
        variant,
        avg(is_right) FILTER (split <> '') AS tested,
        coalesce(avg(is_right) FILTER (NOT has_twin), tested) AS without_twin,
        coalesce(avg(is_right) FILTER (pool_size = 0 AND NOT has_twin), 0) AS without_pool
    FROM tests
    GROUP BY place, variant
),

mix AS (
    SELECT
        *,
        NOT EXISTS (
            SELECT 1 FROM {{ ref('judged') }} AS judged WHERE judged.group_code = unlabelled.group_code
        ) AS lacks_pool
    FROM {{ ref('unlabelled_mix') }} AS unlabelled
),

estimated AS (
    SELECT
        overall.place,
        overall.variant,
        overall.tested,
        mix.n,
        mix.has_twin,
        if(mix.has_twin, as_long.accuracy, cell_0.accuracy) IS NOT NULL AS is_matched,
        coalesce(
            if(mix.has_twin, coalesce(as_long.accuracy, any_length.accuracy), NULL),
            cell_0.accuracy, cell_2.accuracy, cell_3.accuracy, if(mix.lacks_pool, overall.without_pool, NULL),
            cell_4.accuracy, cell_6.accuracy, overall.without_twin
        ) AS accuracy
    FROM mix
    CROSS JOIN overall
    LEFT JOIN twins AS as_long ON overall.place = as_long.place AND mix.band = as_long.band
    LEFT JOIN twins AS any_length ON overall.place = any_length.place AND any_length.band IS NULL
    {% for width in [0, 2, 3, 4, 6] %}
    LEFT JOIN (SELECT * FROM cells WHERE width = {{ width }}) AS cell_{{ width }}
        ON
            overall.place = cell_{{ width }}.place
            {% if width < 4 %} AND mix.group_code IS NOT DISTINCT FROM cell_{{ width }}.group_code{% endif %}
            {% if width in [0, 4] %} AND mix.source_name IS NOT DISTINCT FROM cell_{{ width }}.source_name{% endif %}
            {% if width != 3 %} AND mix.band = cell_{{ width }}.band{% endif %}

    {% endfor %}
)

SELECT
    variant,
    sum(n)::BIGINT AS n_unlabelled,
    tested,
    sum(n::HUGEINT * to_units(accuracy)) / 1e12 / sum(n) AS reweighted,
    sum(n * is_matched::INTEGER) / sum(n) AS matched,
    sum(n * has_twin::INTEGER) / sum(n) AS with_copy
FROM estimated
GROUP BY place, variant, tested
ORDER BY place
