"""Eligible adverts, labels from ratings, and Krippendorff's alpha."""

import itertools
import random
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest

from sqlcoder import InputError, text

FIXTURES = Path(__file__).parents[1] / "fixtures" / "text"


def ratings_of(rows):
    return pa.table(dict(zip(("unit", "rater", "value", "turn"), zip(*rows, strict=True), strict=False)))


def alpha_by_definition(rows, level):
    units = [[value for unit, _, value in rows if unit == each and value is not None] for each in {r[0] for r in rows}]
    units = [values for values in units if len(values) > 1]
    values = list(itertools.chain(*units))

    def distance(a, b):
        if a == b or level == "nominal":
            return a != b
        if level == "ordinal":
            return (sum(min(a, b) <= v <= max(a, b) for v in values) - (values.count(a) + values.count(b)) / 2) ** 2
        return (a - b) ** 2 if level == "interval" else ((a - b) / (a + b)) ** 2

    def disagreement(group):
        return sum(itertools.starmap(distance, itertools.permutations(group, 2))) / (len(group) - 1)

    return 1 - sum(map(disagreement, units)) / disagreement(values)


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval", "ratio"])
def test_alpha_follows_its_definition_with_missing_ratings(level):
    rng = random.Random(1)
    rows = [(u, r, rng.choice([None, u % 4, u % 4, 0, 2.5, 10])) for u in range(25) for r in range(rng.randint(1, 4))]
    assert text.krippendorff_alpha(ratings_of(rows), level) == pytest.approx(alpha_by_definition(rows, level))


def test_first_two_raters_follow_the_order_column():
    rng = random.Random(2)
    rows = [(u, r, rng.choice([u % 3, 1]), (u + r) % 3) for u in range(30) for r in range(3)]
    expected = alpha_by_definition([row[:3] for row in rows if row[3] < 2], "ordinal")
    assert text.krippendorff_alpha(ratings_of(rows), first_two=True, order="turn") == pytest.approx(expected)


def test_alpha_ranks_the_words_and_takes_na_as_missing():
    ranks = {"none": 0, "some": 1, "most": 2}
    rows = [line.split(",") for line in (FIXTURES / "ratings.csv").read_text().splitlines()[1:]]
    expected = alpha_by_definition([(unit, rater, ranks.get(value)) for unit, rater, value in rows], "ordinal")
    result = text.agreement(ratings=FIXTURES / "ratings.csv")
    assert result.table["alpha"][0].as_py() == pytest.approx(expected)
    assert "below 0.667" in str(result)


@pytest.mark.parametrize(
    ("rows", "level", "message"),
    [
        ([(1, 1, 3), (1, 2, 3)], "interval", "undefined"),
        ([(1, 1, 3), (2, 1, 4)], "ordinal", "undefined"),
        ([(1, 1, "high"), (1, 2, "low")], "ordinal", 'unknown rating "high"'),
        ([(1, 1, "most"), (1, 2, "2")], "ordinal", "mix numbers and words"),
        ([(1, 1, 1), (1, 1, 2)], "nominal", "two ratings"),
        ([(1, 1, -1), (1, 2, 2)], "ratio", "negative"),
        ([(1, 1, 1), (1, 2, 2)], "cardinal", "level must be"),
    ],
)
def test_alpha_refuses(rows, level, message):
    with pytest.raises(InputError, match=message):
        text.krippendorff_alpha(ratings_of(rows), level)


def test_two_raters_decide_and_a_third_breaks_a_tie(tmp_path):
    result = text.labels(ratings=FIXTURES / "ratings.csv", out=tmp_path / "labels.csv")
    assert (tmp_path / "labels.csv").read_text() == "unit,label\n001,true\n002,false\n003,false\n008,true\n"
    assert result.pending["unit"].to_pylist() == ["004", "007"]
    assert result.outcomes["adverts"].to_pylist() == [2, 2, 2, 2]


def test_a_repeated_rating_is_not_a_second_rater():
    result = text.labels(ratings=ratings_of([(1, "ann", "most"), (1, "ann", "Most"), (1, "bob", None)]))
    assert (result.table.num_rows, result.pending.num_rows) == (0, 1)
    assert "Repeated ratings counted once: 1" in str(result)
    assert "no unit, rater or value: 1" in str(result)


def test_labels_refuse_an_unknown_rating_and_spare_their_input(tmp_path):
    with pytest.raises(InputError, match='unit 1 has the unknown rating "maybe"'):
        text.labels(ratings=ratings_of([(1, "ann", "maybe")]))
    source = tmp_path / "ratings.csv"
    source.write_bytes((FIXTURES / "ratings.csv").read_bytes())
    with pytest.raises(InputError, match="is an input"):
        text.labels(ratings=source, out=source, overwrite=True)


def test_each_filter_counts_what_it_drops():
    result = text.eligible(
        ads=FIXTURES / "adverts.csv",
        require="title",
        date="posted",
        salary="salary",
        employer="employer",
        employers=pa.table({"name": ["Northfield University", "Università di Esempio"]}),
        role="role",
        exclude_role="PhD",
    )
    assert result.steps["dropped"].to_pylist() == [0, 1, 1, 2, 1, 1]
    assert result.steps["remaining"].to_pylist() == [8, 7, 6, 4, 3, 2]
    assert result.table["id"].to_pylist() == ["01", "08"]
    assert result.table.column_names == ["id", "title", "posted", "salary", "employer", "role"]
    assert "no id: 1" in str(result)
    assert "same id: 1" in str(result)


def test_filters_are_optional_and_roles_may_be_lists():
    with duckdb.connect() as con:
        con.execute("CREATE TABLE adverts AS FROM (VALUES (1, ['Technical', 'PhD']), (2, []), (3, NULL)) t (id, role)")
        assert text.eligible(con=con).table.num_rows == 3
        assert text.eligible(con=con, role="role", exclude_role=["PhD"]).table["id"].to_pylist() == [2, 3]
