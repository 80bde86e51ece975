-- One row: the run's counts, how earlier imputations fared against codes that the vendor has since given, and drift.
WITH known AS MATERIALIZED (SELECT * FROM {{ ref('seen') }}),

counts AS (
    SELECT
        (SELECT count(*) FROM {{ ref('postings') }}) AS n_postings,
        (SELECT count(*) FROM {{ ref('postings') }}) - count(*) AS n_given,
        count(*) FILTER (run_id = {{ run_id }}) AS n_coded,
        count(*) FILTER (run_id <> {{ run_id }}) AS n_kept,
        avg(to_units(confidence)) FILTER (run_id = {{ run_id }}) / 1e12 AS mean_confidence
    FROM {{ ref('imputed_rows') }}
),

verified AS (
    SELECT
        count(*) AS n_verified,
        count(*) FILTER (previous.code = coded.code) AS n_verified_right,
        avg(to_units(previous.confidence)) / 1e12 AS verified_confidence
    FROM {{ ref('previous') }} AS previous
    INNER JOIN {{ ref('given_rows') }} AS coded ON previous.id = coded.id
    WHERE coded.method = 'given' AND previous.code IS NOT NULL AND previous.given_code IS DISTINCT FROM coded.code
),

unseen AS (
    SELECT count(DISTINCT group_code) AS n_unseen_groups, count(group_code) AS n_in_unseen_groups
    FROM {{ ref('coded_now') }} ANTI JOIN known USING (group_code)
)

SELECT
    *,
    (
        SELECT count(DISTINCT skill_id)
        FROM (SELECT unnest(skill_ids) AS skill_id FROM {{ ref('coded_now') }}) AS asked
        SEMI JOIN (SELECT skill_id FROM {{ ref('skill_names') }} ANTI JOIN known USING (skill_id)) AS unknown
            USING (skill_id)
    ) AS n_unseen_skills,
    (SELECT avg(to_units(confidence)) / 1e12 FROM {{ ref('previous') }}) AS previous_confidence
FROM counts CROSS JOIN verified CROSS JOIN unseen
