-- Synthetic adverts, with the gaps that scraped ones have.
SELECT
    id,
    if(
        chance(n, 'plain title') < mix,
        one_of(['Research Software Engineer', 'Software Developer', 'Data Engineer'], chance(n, 'title')),
        one_of(['Research Associate', 'Research Fellow', 'Lecturer', 'Project Officer', 'Analyst'], chance(n, 'title'))
    ) AS title,
    if(chance(n, 'no text') < 0.02, NULL, '<p>You will ' || array_to_string(list_transform(range(6), lambda duty: if(
        chance(n * 6 + duty, 'kind') < mix,
        one_of([
            'write Python code', 'maintain scientific software', 'build data pipelines', 'review pull requests',
            'optimise C++ simulations', 'design SQL databases', 'automate tests', 'deploy web services'
        ], chance(n * 6 + duty, 'duty')),
        one_of([
            'teach undergraduates', 'write grant proposals', 'run laboratory experiments', 'manage budgets',
            'interview participants', 'publish papers', 'organise seminars', 'supervise students', 'analyse data',
            'maintain records', 'design surveys', 'review policies'
        ], chance(n * 6 + duty, 'duty'))
    )), ', ') || '.</p>') AS description,
    day AS date,
    CASE
        WHEN chance(n, 'pay') < 0.08 THEN 'Competitive'
        WHEN chance(n, 'pay') < 0.3 THEN format('£{:,}', 30000 + n % 20 * 900)
        ELSE format('£{:,} to £{:,}', 30000 + n % 20 * 900, 38000 + n % 20 * 1100)
    END AS salary,
    one_of(
        ['Northfield University', 'University of Eastmere', 'Westbrook College', 'Example Recruitment'],
        chance(n, 'employer')
    ) AS employer,
    if(
        chance(n, 'student') < 0.06, 'PhD',
        one_of(['Academic or Research', 'Technical', 'Academic or Research; Technical'], chance(n, 'role'))
    ) AS role_type,
    if(chance(n, 'contract') < if(is_software, 0.75, 0.55), 'Fixed-term', 'Permanent') AS contract
FROM {{ ref('advert_draws') }}
ORDER BY id
