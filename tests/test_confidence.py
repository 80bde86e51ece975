"""Whether blend's confidence holds: with reposts, on later postings, and as a target for review."""

import datetime
import random

import numpy as np
import pyarrow as pa
import pytest
from definitions import CODE, ID, SKILL

import sqlcoder

COLUMNS = {"restrictor": "none", "sector": "none"}


def adverts(seed, n, n_codes=4):
    """Each has six skills: one that names its code with some chance, and five at random that tell it from others."""
    rng = random.Random(seed)
    rows = []
    for number in range(n):
        code, clarity = rng.randrange(n_codes), rng.choice([0.4, 0.95])
        hint = code if rng.random() < clarity else rng.randrange(n_codes)
        skills = [f"hint {hint} {clarity}", *(f"s{each}" for each in rng.sample(range(400), 5))]
        rows.append({ID: f"{seed}-{number:05}", CODE: str(code), SKILL: skills})
    return rows


def reposted(rows, times):
    return [row | {ID: f"{row[ID]}-{n}"} for row in rows for n in range(times)]


def as_postings(labelled, others):
    return pa.Table.from_pylist([*labelled, *(row | {CODE: None} for row in others)])


def answers(labelled, others, **options):
    """The confidence of each of the others, whether it is right, and whether it needs review."""
    coding = sqlcoder.code(postings=as_postings(labelled, others), **COLUMNS, **options)
    coded = {row[ID]: row for row in coding.table.to_pylist()}
    found = [(coded[row[ID]], row[CODE]) for row in others]
    columns = zip(*[(row["confidence"], row[CODE] == code, row["needs_review"]) for row, code in found], strict=True)
    return *map(np.array, columns), coding.notes


@pytest.mark.slow
def test_reposts_fool_neither_the_confidence_nor_the_evaluation():
    labelled, new = adverts(1, 1200), adverts(2, 1500)
    copies = [row | {ID: f"copy {row[ID]}"} for row in labelled[:500]]
    _, right_without, *_ = answers(labelled, new)
    confidence, right, *_ = answers(reposted(labelled, 5), new + copies)
    assert (right[:1500] == right_without).all()
    assert confidence[:1500].mean() == pytest.approx(right[:1500].mean(), abs=0.05)
    assert right[1500:].all() and confidence[1500:].mean() > 0.95

    job = {"postings": as_postings(reposted(labelled, 5), new + copies), "method": "blend", "repeats": 2, **COLUMNS}
    (estimate,) = sqlcoder.evaluate(**job, test_share=0.4).estimate.to_pylist()
    assert estimate["with_copy"] == 0.25
    assert estimate["tested"] == pytest.approx(right[:1500].mean(), abs=0.05)
    assert estimate["reweighted"] == pytest.approx(right.mean(), abs=0.04)


def test_confidence_allows_for_drift_only_on_later_postings():
    """An employer's adverts change their code once a year, so old labels say less of later postings."""
    rng = random.Random(1)

    def posted(month, number):
        employer = rng.randrange(120)
        code = random.Random(f"{employer} {(month + employer) // 12}").randrange(4)
        day = datetime.date(2020 + month // 12, month % 12 + 1, 15)
        return {ID: number, CODE: str(code), "employer": str(employer), "grab_date": day}

    labelled = [posted(n % 12, f"a{n}") for n in range(3000)]
    among, later = [posted(n % 11, f"b{n}") for n in range(1500)], [posted(12 + n % 2, f"c{n}") for n in range(1500)]
    confidence, right, *_ = answers(labelled, among + later, skills="none", covariate="employer")
    assert right[:1500].mean() > right[1500:].mean() + 0.15
    assert confidence[:1500].mean() == pytest.approx(right[:1500].mean(), abs=0.05)
    undated, *_ = answers(labelled, later, skills="none", covariate="employer", date="none")
    assert abs(confidence[1500:].mean() - right[1500:].mean()) < (undated.mean() - right[1500:].mean()) / 2


@pytest.mark.slow
def test_a_target_is_delivered_from_few_labels():
    others, delivered = adverts(0, 1000), []
    for seed in range(1, 6):
        _, right, doubtful, _ = answers(adverts(seed, 300), others, target_accuracy=0.8)
        delivered.append(right[~doubtful].mean())
    assert np.mean(delivered) >= 0.82 and sum(each >= 0.8 for each in delivered) >= 4


def test_a_target_that_the_labels_cannot_vouch_for_marks_every_row():
    *_, doubtful, notes = answers(adverts(1, 60), adverts(2, 50), target_accuracy=0.99)
    assert doubtful.all() and any("cannot vouch for 99.0%" in note for note in notes)
