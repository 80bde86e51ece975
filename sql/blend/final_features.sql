-- Each posting's last candidates, with all that the final score weighs: its shortlist, and any other code of its
-- neighbours or copies.
WITH candidates AS (
    SELECT
        {% for name in [
            'posting_id', 'code_id', 'first_score', 'set_id', 'is_later', 'is_unseen', 'is_short', 'n_skills'
        ] %}
        coalesce(listed.{{ name | identifier }}, further.{{ name | identifier }}) AS {{ name | identifier }},
        {% endfor %}
        COLUMNS('^(neighbour|copy)_')
    FROM (SELECT * FROM {{ ref('shortlists') }} WHERE {{ in_part('posting_id') }}) AS listed
    FULL JOIN (SELECT * FROM {{ ref('further_features') }} WHERE {{ in_part('posting_id') }}) AS further
        ON pair_key(listed.posting_id, listed.code_id) = pair_key(further.posting_id, further.code_id)
    WHERE listed.is_backed OR further.code_id IS NOT NULL
)

SELECT
    posting_id,
    code_id,
    set_id,
    first_score,
    exp(first_score) AS first_probability,
    ln(1.001 - least(first_probability, 1)) AS against_score,
    first_score * skill_length(n_skills) AS length_score,
    (code_id = 0)::DOUBLE AS unlisted,
    unlisted * first_score AS unlisted_score,
    if(is_unseen, unlisted, 0) AS unlisted_unseen,
    if(is_later, first_score, 0) AS later_score,
    if(is_later, unlisted, 0) AS later_unlisted,
    coalesce(neighbour_share, 0) AS neighbour_share,
    coalesce(neighbour_best, 0) AS neighbour_best,
    coalesce(neighbour_vote, 0) AS neighbour_vote,
    coalesce(neighbour_sector, 0) AS neighbour_sector,
    coalesce(copy_share, 0) AS copy_share,
    coalesce(copy_count, 0) AS copy_count,
    if(is_short, coalesce(copy_share, 0), 0) AS short_copy_share
FROM candidates
