"""The rules of data flow, and what the architecture page says."""

import re
import textwrap
from pathlib import Path

import list_steps
import pytest
from definitions import CODE

import sqlcoder
from sqlcoder.engine import templates
from sqlcoder.engine.printing import Script
from sqlcoder.engine.templates import ROOT, Sql
from sqlcoder.methods import METHODS, MethodSettings

SOME_TABLE = Sql("some_table")


def test_a_step_reads_only_earlier_steps_and_declared_inputs():
    script = Script()
    script.chain("crosswalk", labelled=SOME_TABLE).make("candidates", min_n=0)
    with pytest.raises(LookupError, match='"candidates", which is neither an earlier step nor an input'):
        script.chain("modal").make("modal_codes")


def test_a_name_is_bound_once():
    chain = Script().chain("modal", candidates=SOME_TABLE)
    codes = chain.make("modal_codes")
    with pytest.raises(LookupError, match='"modal_codes" is bound already'):
        chain.make("modal_codes")
    with pytest.raises(LookupError, match='"candidates", which is bound already'):
        chain.query("modal_codes", candidates=SOME_TABLE)
    with pytest.raises(LookupError, match="would hide crosswalk/candidates.sql"):
        Script().chain("crosswalk", candidates=codes)


def test_what_a_chunk_makes_is_not_left_over():
    chain = Script().chain("modal", candidates=SOME_TABLE, to_code=SOME_TABLE)
    chain.each_part(0, lambda part: part.make("modal_codes", "modal_predictions"))
    assert chain["modal_predictions"].step == "modal/modal_predictions"
    with pytest.raises(KeyError):
        chain["modal_codes"]


def test_a_pass_goes_on_after_one_inside_it():
    script = Script()
    with script.extra_pass("outer"):
        with script.extra_pass("inner"):
            assert script.pass_name == "inner"
        assert script.pass_name == "outer"
    assert script.pass_name == ""


def test_every_step_is_named_in_the_code():
    source = "".join(path.read_text("utf-8") for path in Path(sqlcoder.__file__).parent.rglob("*.py"))
    names = set(re.findall(r"\w+", source))
    assert [path for path in (ROOT / "sql").rglob("*.sql") if path.stem not in names] == []


def test_every_methods_settings_are_options():
    assert {name for method in METHODS.values() for name in method.Settings.declared} == set(MethodSettings.declared)


def test_the_page_lists_the_steps_that_the_code_runs():
    assert list_steps.PAGE.read_text("utf-8") == list_steps.page(), "run python tools/list_steps.py"


def test_the_pages_method_works_in_every_command(warehouse, tmp_path, monkeypatch, query):
    page = list_steps.PAGE.read_text("utf-8")
    step, source = map(textwrap.dedent, re.findall(r"(?s)   ```\w+\n(.*?)   ```", page))
    (tmp_path / "latest").mkdir()
    (tmp_path / "latest" / "choices.sql").write_text(step)
    monkeypatch.setattr(templates._environment().loader, "searchpath", [str(ROOT / "sql"), str(tmp_path)])
    exec(source, module := {"__package__": "sqlcoder.methods"})
    monkeypatch.setitem(METHODS, "latest", module["Latest"])

    sqlcoder.code(warehouse, method="latest")
    coded = query(
        warehouse, f"SELECT general_id, {CODE}, confidence, method FROM coded_postings WHERE method <> 'given'"
    )
    assert sorted(coded) == query(warehouse, sqlcoder.sql(warehouse, method="latest"))
    posting, code, *_ = min(row for row in coded if row[1])
    assert sqlcoder.explain(warehouse, method="latest", posting=posting).candidates["code"][0].as_py() == code
    accuracies = sqlcoder.evaluate(warehouse, method=["latest", "modal"], months=2).summary["accuracy"].to_pylist()
    assert 0.1 < accuracies[0] < accuracies[1]
