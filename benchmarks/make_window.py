"""Write a synthetic warehouse shaped like a 24-month window of Italian job advertisements.

    python make_window.py OUT.duckdb [--scale 1.0] [--seed 1] [--parts 1]

Tables: postings(general_id, idesco_level_4 and _5, cp2021_id_level_3 to _5, cp2021_level_3, idsector, source,
grab_date), skills(general_id, escoskill_level_3), and truth(general_id, code) for the unlabelled rows.
The shape follows the figures that skillviz publishes. Use it for speed and memory. Accuracy on it says
nothing about real advertisements. With --parts N it is followed by N - 1 varied copies in the same groups,
written in turn, so that pools grow N times and the warehouse can be larger than memory.
"""

import argparse

import duckdb
import numpy as np
import pyarrow as pa

GROUPS, PARENTS, CODES, SKILLS, SECTORS, SOURCES = 2714, 399, 813, 1685, 88, 40
LABELLED, UNLABELLED = 762_000, 777_000
NO_GROUP_LABELLED, NO_GROUP_UNLABELLED = 45_000, 117_000
TOPIC = 96  # skills that a group, or a (group, code) pair, favours
TEMPLATE = 64  # the longest advertisement text that an employer reuses


def zipf(n: int, power: float) -> np.ndarray:
    weights = 1 / np.arange(1, n + 1) ** power
    return weights / weights.sum()


def group_sizes(rng: np.random.Generator) -> np.ndarray:
    """Shares with a median of about 33 and a maximum of about 13,600 labelled rows at scale 1."""
    raw = np.sort(33 * np.exp(2.25 * rng.standard_normal(GROUPS * 200)))[100::200]
    capped = rng.permutation(raw / (1 + raw / 16_500))
    return capped / capped.sum()


def draw_candidates(rng: np.random.Generator, group: np.ndarray) -> np.ndarray:
    """Each posting's rank among its group's codes: 73% modal, 86% in the top two, a long tail."""
    modal = rng.beta(3.3, 1.2, GROUPS)[group]
    tail = 1 + rng.choice(60, group.size, p=zipf(60, 1.55))
    return np.where(rng.random(group.size) < modal, 0, tail)


def draw_templates(rng: np.random.Generator, pair: np.ndarray) -> np.ndarray:
    """Reused texts: a few per pair are very common, most appear once or twice."""
    size = np.bincount(pair)[pair]
    slot = (rng.random(pair.size) ** 2.5 * np.maximum(1, 0.55 * size)).astype(np.int64)
    return np.unique(pair * (1 << 24) + slot, return_inverse=True)[1]


def template_skills(rng: np.random.Generator, group: np.ndarray, pair: np.ndarray) -> np.ndarray:
    """Per template, a row of skills mixed from the market's, its group's and its pair's favourites."""
    shape = (group.size, TEMPLATE)
    of_group = rng.choice(SKILLS, (GROUPS, TOPIC), p=zipf(SKILLS, 0.6)).astype(np.int16)
    of_pair = rng.choice(SKILLS, (pair.max() + 1, TOPIC), p=zipf(SKILLS, 0.6)).astype(np.int16)
    rank = rng.choice(TOPIC, shape, p=zipf(TOPIC, 1.0)).astype(np.int16)
    market = rng.choice(SKILLS, shape, p=zipf(SKILLS, 1.2)).astype(np.int16)
    origin = rng.random(shape, dtype=np.float32)
    own = np.where(origin < 0.86, of_group[group[:, None], rank], of_pair[pair[:, None], rank])
    return np.where(origin < 0.40, market, own)


def build(scale: float, seed: int) -> tuple[pa.Table, pa.Table]:
    rng = np.random.default_rng(seed)
    counts = [int(n * scale) for n in (LABELLED, NO_GROUP_LABELLED, UNLABELLED, NO_GROUP_UNLABELLED)]
    kind = rng.permutation(np.repeat(np.arange(4), counts))
    labelled, has_group, n = kind < 2, kind % 2 == 0, kind.size

    share = group_sizes(rng)
    skewed = share * np.exp(0.5 * rng.standard_normal(GROUPS))  # labelling is not at random
    group = np.where(labelled, rng.choice(GROUPS, n, p=share), rng.choice(GROUPS, n, p=skewed / skewed.sum()))
    rank = draw_candidates(rng, group)
    pair = np.unique(group * 64 + rank, return_inverse=True)[1]
    code_of = np.stack([rng.choice(CODES, 61, replace=False, p=zipf(CODES, 0.7)) for _ in range(GROUPS)])
    mislabelled = rng.random(n) < 0.05
    code = code_of[group, np.where(mislabelled, draw_candidates(rng, group), rank)]

    template = draw_templates(rng, pair)
    first = np.unique(template, return_index=True)[1]
    text = template_skills(rng, group[first], pair[first])
    length = np.exp(2.0 + 0.8 * rng.standard_normal(first.size))[template] * np.where(labelled, 1, 1.7)
    length = np.clip(np.rint(length), 1, TEMPLATE).astype(np.int64) * (rng.random(n) > 0.058)
    row = np.repeat(np.arange(n), length)
    position = np.arange(row.size) - np.repeat(np.cumsum(length) - length, length)
    edited = rng.random(row.size) < 0.24
    sibling = template[np.argsort(pair, kind="stable")]  # an edit borrows from the same pair
    start = (np.cumsum(np.bincount(pair)) - np.bincount(pair))[pair[row]]
    lender = sibling[start + (rng.random(row.size) * np.bincount(pair)[pair[row]]).astype(np.int64)]
    skill = np.where(edited, text[lender, rng.integers(TEMPLATE, size=row.size)], text[template[row], position])

    sectors = rng.choice(SECTORS, (pair.max() + 1, 12), p=zipf(SECTORS, 1.0))
    sector = sectors[pair[first], rng.choice(12, first.size, p=zipf(12, 1.2))][template]
    sector = np.where(rng.random(n) < 0.2, rng.choice(SECTORS, n, p=zipf(SECTORS, 1.0)), sector)
    ids = 400_000_000 + np.arange(n) * 37
    postings = pa.table({
        "id": ids, "grp": group, "parent": rng.choice(PARENTS, GROUPS, p=zipf(PARENTS, 0.55))[group],
        "code": code, "labelled": labelled, "has_group": has_group,
        "sector": np.where(rng.random(n) < 0.028, -1, sector),
        "source": rng.choice(SOURCES, first.size, p=zipf(SOURCES, 1.0))[template],
        "day": np.arange(n) * 730 // n,
    })  # fmt: skip
    return postings, pa.table({"id": ids[row], "skill": skill})


WRITE = """
CREATE TEMP MACRO cp(c) AS
    concat_ws('.', c % 510 // 64 + 1, c % 510 // 16 % 4 + 1, c % 510 // 4 % 4 + 1, c % 510 % 4 + 1, c // 510 + 1);
CREATE OR REPLACE TABLE postings AS
WITH numbered AS (
    SELECT grp, row_number() OVER (PARTITION BY parent ORDER BY grp) AS child
    FROM (SELECT DISTINCT grp, parent FROM raw_postings)
)
SELECT id::VARCHAR AS general_id,
       if(has_group, (1111 + parent * 21)::VARCHAR, NULL) AS idesco_level_4,
       if(has_group, (1111 + parent * 21) || '.' || child, 'Unclassifiable') AS idesco_level_5,
       if(labelled, cp(code), '') AS cp2021_id_level_5,
       left(cp2021_id_level_5, 7) AS cp2021_id_level_4,
       left(cp2021_id_level_5, 5) AS cp2021_id_level_3,
       if(labelled, 'Classe ' || cp2021_id_level_3, '') AS cp2021_level_3,
       if(sector < 0, '', lpad((sector + 1)::VARCHAR, 2, '0')) AS idsector,
       'IT_SOURCE_' || source AS source,
       DATE '2024-07-01' + day::INTEGER AS grab_date
FROM raw_postings JOIN numbered USING (grp) ORDER BY id;
CREATE OR REPLACE TABLE truth AS
SELECT id::VARCHAR AS general_id, cp(code) AS code FROM raw_postings WHERE NOT labelled ORDER BY id;
CREATE OR REPLACE TABLE skills AS
SELECT id::VARCHAR AS general_id, 'competenza professionale ' || skill AS escoskill_level_3
FROM (SELECT DISTINCT id, skill FROM raw_skills) ORDER BY id, hash(id, skill);
"""

# A later part is the first under other ids, with a quarter of its skills swapped between postings of a group.
MORE = """
INSERT INTO skills
WITH first AS (SELECT * FROM postings WHERE NOT contains(general_id, '-')),
lenders AS (
    SELECT general_id, lead(general_id, $part, general_id) OVER (PARTITION BY idesco_level_5 ORDER BY general_id) AS to_id
    FROM first
)
SELECT DISTINCT if(hash(general_id, escoskill_level_3, $part) // 256 % 4 = 0, to_id, general_id) || '-' || $part AS id,
       escoskill_level_3
FROM skills JOIN lenders USING (general_id) ORDER BY id;
INSERT INTO truth SELECT general_id || '-' || $part, code FROM truth WHERE NOT contains(general_id, '-');
INSERT INTO postings
SELECT * REPLACE (general_id || '-' || $part AS general_id) FROM postings WHERE NOT contains(general_id, '-');
"""

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out")
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--parts", type=int, default=1)
    args = parser.parse_args()
    raw_postings, raw_skills = build(args.scale, args.seed)
    with duckdb.connect(args.out, config={"storage_compatibility_version": "v1.0.0"}) as con:
        con.register("raw_postings", raw_postings)
        con.register("raw_skills", raw_skills)
        con.execute(WRITE)
        for part in range(1, args.parts):
            con.execute(MORE.replace("$part", str(part)))
