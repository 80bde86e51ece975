"""How often the totals' intervals hold the truth, on postings whose codes are known."""

import numpy as np
import pandas as pd
import pytest

import sqlcoder
from sqlcoder.counting.cell_shifts import Shifts

N_POSTINGS, N_GROUPS, N_SOURCES = 16_000, 40, 4


def postings(seed, is_uneven):
    """200 codes of three digits. Group, words and source each hint at the code, and the model reads the first two."""
    rng = np.random.default_rng(seed)
    code = rng.choice(200, N_POSTINGS, p=(sizes := rng.gamma(4, size=200)) / sizes.sum())

    def hint(share, own, n):
        return np.where(rng.random(N_POSTINGS) < share, own, rng.integers(n, size=N_POSTINGS))

    group, source = hint(0.8, code // 5, N_GROUPS), hint(0.3, code % N_SOURCES, N_SOURCES)
    log_odds = 0.2 + is_uneven * (rng.normal(0, 0.8, N_GROUPS)[group] + np.linspace(-1, 1, N_SOURCES)[source])
    rows = pd.DataFrame(
        {"id": range(N_POSTINGS), "group": group, "source": source.astype(str), "truth": (100 + code).astype(str)}
    )
    return rows.assign(
        word=hint(0.5, code, 200), code=rows.truth.where(rng.random(N_POSTINGS) > 1 / (1 + np.exp(-log_odds)))
    )


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "is_uneven"), [(1, False), (2, True)], ids=["at random", "by group and source"])
def test_intervals_hold_the_truth_and_totals_beat_the_plain_ways(seed, is_uneven, monkeypatch):
    rows, names = postings(seed, is_uneven), {"id": "id", "target": "code"}
    coding = sqlcoder.code(postings=rows, restrictor="group", covariate="word", **names)
    sources = {"coded": coding.table, "probabilities": coding.probabilities, "postings": rows}
    for level, by, most in ((3, [], 0.985), (2, ["source"], 1), (3, ["source"], 1)):
        found = sqlcoder.totals(level=level, by=by, **sources, **names).table.to_pandas()
        keys, cut = [*by, f"code_level_{level}"], rows.assign(**{f"code_level_{level}": rows.truth.str[:level]})
        scaled = cut[cut.code.notna()].groupby(keys).size() * N_POSTINGS / cut.code.count()
        found = pd.concat(
            [found.set_index(keys), cut.groupby(keys).size().rename("true"), scaled.rename("scaled")], axis=1
        )
        found = found.fillna(0)
        large = found[found.true >= 30]
        assert len(large) >= 80 and 0.9 <= large.true.between(large.lower, large.upper).mean() <= most
        errors = found[["total", "counted", "scaled"]].sub(found.true, axis=0).abs().sum()
        assert by or errors.idxmin() == "total"

    # The model cannot see the source, so only the given codes can tell which codes it favours.
    monkeypatch.setattr(Shifts, "shift", lambda self, grid, margins: grid)
    unmoved = sqlcoder.totals(level=level, by=by, **sources, **names).table.to_pandas().set_index(keys).total
    assert errors.total < unmoved.sub(found.true, fill_value=0).abs().sum()


def test_a_saved_model_counts_by_the_labels_of_the_postings_that_it_codes():
    """Every other code has since become a quarter as common, which the model sees only in part."""
    names, later = {"id": "id", "target": "code"}, postings(3, False)
    later = later[(later.truth.astype(int) % 2 == 0) | (later.id % 4 == 0)]
    model = sqlcoder.train(postings=postings(3, False), restrictor="group", **names).model
    coding = sqlcoder.code(postings=later, model=model)
    found = sqlcoder.totals(coded=coding.table, probabilities=coding.probabilities, **names).table.to_pandas()
    true = found.code.map(later.truth.value_counts())
    assert true.between(found.lower, found.upper)[true >= 30].mean() > 0.9
    assert (found.total - true).abs().sum() < 1.1 * (
        found.code.map(later.code.value_counts()) / later.code.notna().mean() - true
    ).abs().sum()
