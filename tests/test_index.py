"""Coding by an index of titles: with no labels, with few, for groups without one, and by `suggest`."""

import io
import random

import duckdb
import numpy as np
import pandas as pd
import pytest

import sqlcoder
from sqlcoder import InputError
from sqlcoder.io.columns import Columns
from sqlcoder.methods.blend import index_matching
from sqlcoder.methods.blend.evidence import title_order

ENTRIES = [
    ("5120", "cuoco/cuoca"),
    ("5131", "cameriere di sala; barista"),
    ("2512", "sviluppatore di software"),
    ("7411", "elettricista"),
    ("8332", "autista di camion"),
    ("2634", "psicologo"),
    ("0110", "ufficiale dell'esercito"),
]
INDEX = pd.DataFrame(ENTRIES, columns=["code", "title"])
WRITTEN = {
    "Cuoche (m/f) - Milano, 20 ore": "5120",
    "CAMERIERI": "5131",
    "barìsta": "5131",
    "Senior sviluppatrice software": "2512",
    "eletrticista": "7411",
    "Autisti camion part-time": "8332",
    "ufficiali": "0110",
    "qwxz": None,
}
JOB = {"id": "id", "target": "isco", "text": "title"}


def postings(titles, **columns):
    return pd.DataFrame({"id": [f"p{n:03}" for n in range(len(titles))], "title": list(titles), **columns})


def coded(rows, **options):
    return sqlcoder.code(postings=rows, **JOB | {"index": INDEX} | options).table.to_pydict()


@pytest.fixture(scope="module")
def alone():
    return coded(postings(WRITTEN))


def test_titles_are_coded_as_they_are_written(alone):
    assert alone["isco"] == list(WRITTEN.values())
    assert alone["method"] == ["blend_index"] * 7 + ["no_match"] and alone["needs_review"] == [False] * 7 + [True]
    assert all(0 < each < 1 for each in alone["confidence"][:7]) and alone["confidence"][7] == 0


def test_repeated_entries_row_order_and_parts_change_nothing(alone, monkeypatch):
    monkeypatch.setattr(index_matching, "TEXT_BYTES", 200_000_000)
    monkeypatch.setattr(index_matching, "WORD_BYTES", 100_000_000)
    assert (
        coded(postings(WRITTEN)[::-1], index=[pd.concat([INDEX[::-1], *[INDEX[:1]] * 50]), INDEX], threads=3) == alone
    )


def test_an_official_file_is_read_as_it_was_published(alone, tmp_path):
    rows = [f"{code[:n]}\t{n}\tCuochi e camerieri {code[:n]}\t" for code, _ in ENTRIES for n in (1, 2, 3)]
    rows += [f"{code}\t4\t{title.partition('; ')[0]}\t{title.partition('; ')[2]}" for code, title in ENTRIES]
    (path := tmp_path / "official.tsv").write_text("\n".join(["Voce\tLivello\tNome\tSinonimi", *dict.fromkeys(rows)]))
    found = coded(postings(WRITTEN), index=path)
    assert (found["isco"], found["confidence"]) == (alone["isco"], alone["confidence"])


def test_noise_is_learned_from_the_titles():
    index = pd.concat([INDEX, pd.DataFrame({"code": ["1211", "5162"], "title": ["senior", "assistente"]})])
    titles = [f"senior {title} {n}" for n in range(8) for title in ("sviluppatore software", "autista camion")]
    model = sqlcoder.train(postings=postings(titles), index=index, **JOB).model
    assert model.tables["index_noise"]["word"].to_pylist() == ["senior"]
    first = sqlcoder.suggest("senior assistente", model=model).table.to_pylist()[0]
    assert first["code"] == "5162" != sqlcoder.suggest("senior assistenti", index=index).table["code"][0].as_py()


@pytest.mark.slow
def test_with_no_labels_nothing_is_vouched_for_until_people_review(tmp_path):
    (index := tmp_path / "index.csv").write_text(INDEX.to_csv(index=False))
    with duckdb.connect() as con:
        con.from_df(postings(WRITTEN)).create("postings")
        job = {"con": con, "index": index, "into": "coded_postings", **JOB}
        with pytest.raises(InputError, match="--target-accuracy goes by labelled postings.*review"):
            sqlcoder.code(target_accuracy=0.9, **job)
        assert "cannot be checked" in str(sqlcoder.code(**job))
        totals = sqlcoder.totals(con=con)
        assert set(totals.table["lower"].to_pylist()) == {None} and "review" in str(totals)
        assert "elettricista" in sqlcoder.review(con=con, limit=8).table["label_1"].to_pylist()
        sqlcoder.review(con=con, load=pd.DataFrame({"id": ["p007"], "decision": ["2634"]}), reviewer="anna")
        assert "cannot be checked" not in str(sqlcoder.code(**job))
        assert [code for (code,) in con.sql("SELECT isco FROM coded_postings").fetchall()] == [*list(WRITTEN.values())[:7], "2634"]  # fmt: skip


def test_one_decision_is_one_label_however_many_copies_it_has():
    with duckdb.connect() as con:
        con.from_df(postings([*WRITTEN][:7] + ["aiutante"] * 20)).create("postings")
        job = {"con": con, "index": INDEX.assign(title=INDEX.title.replace("psicologo", "aiutante")), "into": "coded_postings", **JOB}  # fmt: skip
        sqlcoder.code(**job)
        sqlcoder.review(con=con, load=pd.DataFrame({"id": ["p007"], "decision": ["2634"]}), reviewer="anna")
        assert "20 postings have a reviewed code" in str(sqlcoder.code(**job))
        assert [code for (code,) in con.sql("SELECT isco FROM coded_postings LIMIT 7").fetchall()] == [*WRITTEN.values()][:7]  # fmt: skip


def test_a_coarse_code_gets_a_descendant_even_with_no_label_and_no_match():
    found = coded(postings(["qwxz", "camerieri", "cuoco"], isco=["51"] * 2 + ["83"]), index=None, classification=INDEX)
    assert found["isco"] == ["5120", "5131", "8332"] and found["confidence"][0] == pytest.approx(0.5)


@pytest.mark.slow
def test_labels_win_over_a_wrong_entry_and_every_interface_agrees(tmp_path):
    """The office codes baristas as cooks, and no labelled posting is a psychologist."""
    draw, given = random.Random(1), {"barista": "5120", "cuoco": "5120", "cameriere": "5131", "elettricista": "7411"}
    known = [draw.choice(list(given)) for _ in range(150)]
    titles = [f"{title} {draw.choice('abcdefgh') * 3} {n}" for n, title in enumerate(known)] + ["barista", "psicologa"]
    with duckdb.connect(tmp_path / "w.duckdb") as con:
        con.from_df(postings(titles, isco=[*map(given.get, known), None, None])).create("postings")
        con.from_df(INDEX.rename(columns={"title": "label"})).create("codes")
        job = {"con": con, "classification": "codes", **JOB}
        direct = sqlcoder.code(**job).table.slice(150).to_pydict()
        assert (direct["isco"], direct["isco_label"]) == (["5120", "2634"], ["cuoco/cuoca", "psicologo"])
        sqlcoder.install(con=con, model=sqlcoder.train(**job).model)
        by_macro = con.sql("SELECT isco, confidence, isco_label FROM sqlcoder.code('postings', NULL) OFFSET 150")
        assert by_macro.fetchall() == list(zip(direct["isco"], direct["confidence"], direct["isco_label"], strict=True))
        why = sqlcoder.explain(posting="p151", **job)
        parts = why.evidence.to_pandas().query("code == '2634'")
        assert np.exp(parts.weight.sum()) == pytest.approx(direct["confidence"][1]) and "index" in set(parts.kind)
        assert "2634" not in sqlcoder.code(index="none", **job).table["isco"].to_pylist()


def test_a_group_without_labels_goes_by_its_name_and_by_the_crosswalk():
    groups = ["g1", "g2"] * 30 + ["g3", "g4", "g5"]
    rows = postings(
        [None] * 63, area=groups, isco=["5120", "7411"] * 30 + [None] * 3, town=[str(n % 2) for n in range(63)]
    )
    rows["area_label"] = rows.area.map({"g3": "Psicologi"})
    official = pd.DataFrame({"area": ["g4", "g5", "g1"], "code": ["8332", "25", "7411"]})
    found = coded(rows.drop(columns="title"), text=(), restrictor="area", official=official)
    assert found["isco"][60:] == ["2634", "8332", "2512"]


def test_confidence_holds_with_labels_where_the_index_is_often_wrong():
    draw = random.Random(2)
    words = ["".join(draw.choices("bcdfglmnprstvaeiou", k=8)) for _ in range(400)]
    codes = [str(1000 + 7 * n) for n in range(400)]
    meant = [draw.randrange(400) for _ in range(1600)]
    truth = [codes[n] if draw.random() < 0.6 else draw.choice(codes) for n in meant]
    rows = postings([f"{words[n]} {place}" for place, n in enumerate(meant)], isco=truth[:400] + [None] * 1200)
    found = pd.DataFrame(coded(rows, index=pd.DataFrame({"code": codes, "title": words})))
    found = found.assign(truth=found.id.map(dict(zip(rows.id, truth, strict=True)))).query("method != 'given'")
    assert (right := (found.isco == found.truth).mean()) > 0.55 and abs(found.confidence.mean() - right) < 0.06


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"index": INDEX.assign(code="1.2.3")}, "Is it of another classification"),
        ({"index": INDEX[["code"]]}, "no column of titles"),
        ({"index": INDEX.assign(one=INDEX.code, other=INDEX.code).drop(columns="code")}, "has codes in one and other"),
        ({"official": INDEX}, "the postings have no group"),
    ],
)
def test_an_index_that_cannot_be_used_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        coded(postings(["cuoco", "cuoca"], isco=["5120", None]), **options)


def test_suggest_answers_each_line_as_code_does(tmp_path, monkeypatch, cli):
    (index := tmp_path / "index.csv").write_text(INDEX.to_csv(index=False))
    monkeypatch.setattr("sys.stdin", io.StringIO("l'elettricista\n\nqwxz\n"))
    status, said = cli("suggest", "--index", index)
    confidence = coded(postings(["l'elettricista"]))["confidence"][0]
    assert status == 0 and "7411 elettricista" in said and "qwxz No code has a title like it." in said
    model = sqlcoder.train(postings=postings(["l'elettricista"]), index=INDEX, **JOB).model
    assert sqlcoder.suggest(["l'elettricista"], model=model).table["probability"][0].as_py() == confidence


def test_a_classification_names_the_codes_of_the_crosswalk_the_confusions_and_the_changes():
    label = dict(ENTRIES)
    with duckdb.connect() as con:
        con.from_df(postings([None] * 31, area="g", isco=["5120"] * 20 + ["0110"] * 10 + [None])).create("postings")
        con.from_df(INDEX).create("codes")
        job = {"con": con, "id": "id", "target": "isco", "classification": "codes"}
        grouped = job | {"restrictor": "area"}
        assert sqlcoder.crosswalk(**grouped).table["isco_label"].to_pylist() == [label["5120"], label["0110"]]
        assert sqlcoder.crosswalk(groups=True, **grouped).table["label_modal"].to_pylist() == [label["5120"]]
        (mistake,) = sqlcoder.evaluate(method="modal", **grouped).confusions.to_pylist()
        assert (mistake["truth_label"], mistake["predicted_label"]) == (label["0110"], label["5120"])
        sqlcoder.code(method="modal", into="first", **grouped)
        con.execute("UPDATE postings SET isco = '7411' WHERE isco IS NULL")
        sqlcoder.code(method="modal", into="second", **grouped)
        found = sqlcoder.compare(before="first", after="second", **job)
    for (row,) in (found.changes.to_pylist(), found.moves.to_pylist()):
        assert (row["label_before"], row["label_after"]) == (label["5120"], label["7411"])


@pytest.mark.parametrize("title", ["job_title", "Titolo", "título", "Stellenbezeichnung"])
def test_the_text_that_is_named_as_a_title_is_looked_up_first(title):
    assert title_order(Columns(text=["institution", "composition", title])) == [3, 1, 2]
