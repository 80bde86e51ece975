import pytest
from definitions import CODE, ID

import sqlcoder

NEW_MONTH = f"""
INSERT INTO postings SELECT * REPLACE ('n' || {ID} AS {ID}, 'brand.new' AS idesco_level_5) FROM postings WHERE {CODE} = '' LIMIT 5;
INSERT INTO skills SELECT min({ID}), 'a new skill' FROM postings WHERE {CODE} = '';
"""
LAST_RUN = "SELECT n_coded, n_kept FROM sqlcoder_runs ORDER BY run_number DESC LIMIT 1"


@pytest.mark.slow
def test_incremental_runs_code_what_is_new_or_changed(warehouse, tmp_path, query):
    model = tmp_path / "model.duckdb"
    sqlcoder.train(warehouse, model=model)
    sqlcoder.code(warehouse, model=model)
    [(n_coded, _)] = query(warehouse, LAST_RUN)
    query(warehouse, NEW_MONTH)
    second = sqlcoder.code(warehouse, model=model, incremental=True)
    assert query(warehouse, LAST_RUN) == [(6, n_coded - 1)]
    assert "5 postings are in 1 group unseen" in str(second) and "1 of the skills" in str(second)
    sqlcoder.code(warehouse, model=model, into="whole")
    for kept, whole in (("coded_postings", "whole"), ("coded_postings_probabilities", "whole_probabilities")):
        rows = "SELECT COLUMNS(lambda name: name <> 'run_id') FROM {} ORDER BY ALL"
        assert query(warehouse, rows.format(kept)) == query(warehouse, rows.format(whole))
    assert query(warehouse, "SELECT count(*) FROM coded_postings ANTI JOIN sqlcoder_runs USING (run_id)") == [(0,)]
    sqlcoder.train(warehouse, model=model, counts_only=True)
    assert "Coded every posting" in str(sqlcoder.code(warehouse, model=model, incremental=True))


def test_changed_methods_options_and_labels_are_noticed(warehouse, query):
    sqlcoder.code(warehouse, method="modal")
    assert "the method has changed" in str(sqlcoder.code(warehouse, method="knn", incremental=True))
    assert "the k has changed" in str(sqlcoder.code(warehouse, method="knn", k=3, incremental=True))
    query(warehouse, f"DELETE FROM postings WHERE {ID} = (SELECT min({ID}) FROM postings WHERE {CODE} <> '')")
    assert "and so the model, have changed" in str(sqlcoder.code(warehouse, method="knn", k=3, incremental=True))


def test_a_later_vendor_code_wins_and_measures_the_imputation(warehouse, query):
    sqlcoder.code(warehouse, method="knn")
    late = f"FROM coded_postings JOIN truth USING ({ID}) WHERE {ID} LIKE '%7' AND {CODE} IS NOT NULL"
    expected = query(warehouse, f"SELECT count(*), count(*) FILTER (code = {CODE}) {late}")
    query(
        warehouse,
        f"UPDATE postings SET {CODE} = code FROM truth WHERE truth.{ID} = postings.{ID} AND truth.{ID} LIKE '%7'",
    )
    assert "The vendor has since coded" in str(sqlcoder.code(warehouse, method="knn", incremental=True))
    assert query(warehouse, "SELECT n_verified, n_verified_right FROM sqlcoder_runs WHERE run_number = 2") == expected
    assert query(warehouse, f"SELECT DISTINCT method, code = {CODE} {late}") == [("given", True)]


def test_a_fall_in_confidence_is_reported(warehouse, query):
    sqlcoder.code(warehouse, method="knn")
    query(warehouse, f"DELETE FROM skills WHERE {ID} IN (SELECT {ID} FROM truth)")
    assert "Mean confidence fell" in str(sqlcoder.code(warehouse, method="knn"))


def test_a_dry_run_writes_nothing(warehouse):
    before = warehouse.read_bytes()
    assert "nothing was written" in str(sqlcoder.code(warehouse, method="knn", dry_run=True, incremental=True))
    assert warehouse.read_bytes() == before


@pytest.mark.slow
def test_frozen_runs_stay_and_compare(warehouse, query):
    sqlcoder.code(warehouse)
    published = sqlcoder.totals(warehouse).table
    with pytest.raises(sqlcoder.InputError, match="--by COLUMN. The periods are month"):
        sqlcoder.totals(warehouse, by="week")
    for option in ("before", "after", "before_probabilities"):
        with pytest.raises(sqlcoder.InputError, match=f'no table "may".* with --{option.replace("_", "-")}\\.'):
            sqlcoder.compare(warehouse, **{"before": "coded_postings", option: "may"})
    sqlcoder.freeze(warehouse, name="2026-Q2")
    sqlcoder.code(warehouse, method="modal")
    assert sqlcoder.totals(warehouse, coded="2026-Q2").table.equals(published)
    with pytest.raises(sqlcoder.InputError, match="never replaced"):
        sqlcoder.freeze(warehouse, name="2026-Q2")
    with pytest.raises(sqlcoder.InputError, match="frozen run"):
        sqlcoder.code(warehouse, into="frozen_2026-Q2", overwrite=True)
    compared = sqlcoder.compare(warehouse, before="2026-Q2")
    changed = f'SELECT {ID} FROM "frozen_2026-Q2" a JOIN coded_postings b USING ({ID}) WHERE a.{CODE} IS DISTINCT FROM b.{CODE} ORDER BY 1'
    assert [(each,) for each in compared.changes[ID].to_pylist()] == query(warehouse, changed)
    assert sum(compared.totals["change"].to_pylist()) == pytest.approx(0, abs=1e-6)


def test_the_model_id_follows_the_dates_of_labelled_postings(warehouse, query):
    before = sqlcoder.code(warehouse, method="modal").model_id
    query(warehouse, f"UPDATE postings SET grab_date = grab_date + 1 WHERE {CODE} <> ''")
    assert sqlcoder.code(warehouse, method="modal").model_id != before
