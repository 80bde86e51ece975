import logging

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from definitions import CODE, GROUP, ID, SKILL, random_postings, tables
from scipy.special import softmax
from sklearn.naive_bayes import BernoulliNB

import sqlcoder

LEVEL_3 = [ID, "idesco_level_4", "cp2021_id_level_3", "cp2021_level_3"]


def test_every_column_of_the_crosswalk():
    rows = (
        [("a", "x", "web")] * 3
        + [("a", "y", "shop")] * 2
        + [("a", "z", "shop"), ("a", "", "web")]
        + [("a", "", "shop")] * 3
    )
    rows += [("b", "", "web"), ("t", "q", "web"), ("t", "p", "web"), ("Unclassifiable", "x", "web"), (None, "x", "web")]
    postings = pa.table(dict(zip([GROUP, CODE, "site"], zip(*rows, strict=True), strict=True)) | {ID: range(len(rows))})
    found = sqlcoder.build_esco_cp_crosswalk(postings, universe=pa.table({GROUP: ["a", "u"]}), strata_col="site")
    assert [tuple(row.values())[:6] for row in found.candidates.to_pylist()] == [
        ("a", "x", 3, 3 / 6, 1, 3 / 6),
        ("a", "y", 2, 2 / 6, 2, 5 / 6),
        ("a", "z", 1, 1 / 6, 3, 1),
        ("t", "p", 1, 0.5, 1, 0.5),
        ("t", "q", 1, 0.5, 2, 1),
    ]
    groups = {row.pop(GROUP): row for row in found.groups.to_pylist()}
    assert {name: row["status"] for name, row in groups.items()} == {
        "Unclassifiable": "unclassifiable",
        "a": "covered",
        "b": "no_target",
        "t": "covered",
        "u": "absent",
    }
    assert groups["a"] == pytest.approx(
        {
            "status": "covered",
            "n_postings": 10,
            "n_labelled": 6,
            "coverage_labelled": 0.6,
            "n_candidates": 3,
            "n_eff": 36 / 14,
            "code_modal": "x",
            "modal_share": 0.5,
            "top3_share": 1,
            "modal_tied": False,
            "modal_reliable": False,
            "code_modal_rw": "y",
            "modal_share_rw": 3 / 4 * 2 / 3,
            "modal_stable": False,
        }
    )
    assert (groups["t"]["modal_tied"], groups["t"]["code_modal"], groups["t"]["code_modal_rw"]) == (True, "p", None)
    assert sqlcoder.build_esco_cp_crosswalk(postings, min_n=2).candidates["share"].to_pylist() == [0.6, 0.4]


@pytest.mark.parametrize("official", [None, ["g1", "one"]])
def test_naive_bayes_equals_scikit_learn(official):
    postings = random_postings(4, n_skills=12)
    rows, skills = tables(postings)
    rows = rows.drop_columns("idsector").append_column("label", rows[CODE]).rename_columns(LEVEL_3)
    crosswalk = official and pa.table({"idesco_level_4": official})
    found = sqlcoder.classify_esco_to_cpi(rows, skills, alpha=0.5, top_k=10, crosswalk=crosswalk).to_pylist()

    def matrix(some):
        return np.array([[f"s{n}" in p.skills for n in range(12)] for p in some])

    training = [p for p in postings if p.code]
    model = BernoulliNB(alpha=0.5).fit(matrix(training), [p.code for p in training])
    assert {row["idesco_level_4"] for row in found} == ({"bare", "g2", "g3"} if official else {"bare"})
    for group in {row["idesco_level_4"] for row in found}:
        members = [p for p in postings if p.group == group]
        scores = (model.predict_joint_log_proba(matrix(members)) - model.class_log_prior_).sum(
            axis=0
        ) + model.class_log_prior_
        own = [row for row in found if row["idesco_level_4"] == group]
        assert [row["cod_3"] for row in own] == list(model.classes_[np.argsort(-scores)])
        assert [row["probability"] for row in own] == pytest.approx(sorted(softmax(scores), reverse=True), abs=1e-8)
        assert (own[0]["n_postings"], own[0]["n_skills"]) == (
            len(members),
            len(set().union(*(p.skills for p in members))),
        )


def test_naive_bayes_stays_finite_and_reports_its_counts(caplog):
    n = 100_004
    columns = [
        range(n),
        ["E1", "E1", "E2", "E2"] + ["E3"] * (n - 4),
        ["2.1.1", "2.1.1", "3.1.2", "3.1.2"] + [None] * (n - 4),
    ]
    postings = pa.table([*columns, ["Old", "Old", "Engineers", "Builders"] + [None] * (n - 4)], names=LEVEL_3)
    skills = pa.table({ID: range(n), SKILL: ["a", "a"] + ["b"] * (n - 2)})
    with caplog.at_level(logging.INFO, "sqlcoder"):
        found = sqlcoder.classify_esco_to_cpi(postings, skills)
    assert [tuple(row.values()) for row in found.to_pylist()] == [
        ("E3", "3.1.2", "Builders", 1.0, 1, 100_000, 1),
        ("E3", "2.1.1", "Old", 0.0, 2, 100_000, 1),
    ]
    assert [message.split(": ")[1] for message in caplog.messages] == [
        "2 mapped, 1 unmapped, 3 total ESCO L4 codes",
        "2 training classes, 4 training documents",
        "vocabulary size = 2",
        "classified 1 unmapped ESCO L4 codes",
    ]


def test_the_crosswalk_has_skillvizs_columns_and_needs_no_id():
    postings = pa.table({GROUP: ["2512.4"] * 3, CODE: ["2.1.1.4.1", "2.1.1.4.1", "3.1.2.1.0"]})
    universe = pa.table({GROUP: ["2512.4", "5223.1"], "idesco_level_4": ["2512", "5223"]})
    found = sqlcoder.build_esco_cp_crosswalk(postings, universe=universe)
    assert found.candidates.select(["n", "cp2021_id_level_4"]).to_pydict() == {
        "n": [2, 1],
        "cp2021_id_level_4": ["2.1.1.4", "3.1.2.1"],
    }
    assert found.groups["idesco_level_4"].to_pylist() == ["2512", "5223"]
    assert [found.groups[name].null_count for name in ("code_modal_rw", "modal_share_rw", "modal_stable")] == [2] * 3
    assert sqlcoder.crosswalk(postings=postings).table.equals(found.candidates)
    with duckdb.connect() as con:
        con.from_arrow(postings).create("p")
        con.from_arrow(universe).create("u")
        sqlcoder.install(con=con)
        assert con.sql("FROM sqlcoder.build_esco_cp_crosswalk('p')").to_arrow_table().equals(found.candidates)
        assert (
            con.sql("FROM sqlcoder.esco_cp_crosswalk_groups('p', universe := 'u')")
            .to_arrow_table()
            .equals(found.groups)
        )
        assert "idesco_level_4" not in con.sql("FROM sqlcoder.esco_cp_crosswalk_groups('p')").columns
