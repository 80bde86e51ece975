"""Training, scoring and totals, on the demo's synthetic adverts."""

import re
import subprocess
import sys

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from scipy.special import expit
from sklearn.feature_extraction.text import TfidfVectorizer

from sqlcoder import InputError, Model, SqlcoderError, cli, load_model, text
from sqlcoder.engine.connection import session
from sqlcoder.text import classifiers, scoring, training

TEXTS = ["title", "description"]
QUICK = {"text": TEXTS, "models": 9, "classifier": "svm"}


@pytest.fixture(scope="module")
def demo(demo_file):
    with duckdb.connect(demo_file, read_only=True) as con:
        return con.sql("FROM adverts ORDER BY id LIMIT 1000").to_arrow_table(), con.table("ratings").to_arrow_table()


@pytest.fixture(scope="module")
def model_file(demo, tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "software.model"
    text.train(ads=demo[0], ratings=demo[1], model=path, **QUICK)
    return path


@pytest.fixture(scope="module")
def model(model_file):
    return load_model(model_file)


@pytest.fixture(scope="module")
def predictions(demo, model):
    return text.predict(ads=demo[0], model=model).table


def test_scores_are_those_of_scikit_learns_tfidf(demo, model, predictions):
    stop_words = [word for word in model.tables["text_stop_words"]["word"].to_pylist() if word.isascii()]
    options = {"ngram_range": (1, 2), "stop_words": stop_words, "token_pattern": r"[a-z]+\+*"}
    log_odds = np.array(model.parameters["intercepts"])
    for field, column in enumerate(TEXTS):
        terms = model.tables["text_terms"].filter(pc.field("field") == field).to_pydict()
        vectorizer = TfidfVectorizer(vocabulary=terms["term"], **options)
        vectorizer.idf_ = np.array(terms["idf"])
        texts = [re.sub("</?p>", "", each or "") for each in demo[0][column].to_pylist()]
        log_odds = log_odds + vectorizer.transform(texts) @ np.array(terms["weights"]) / 1e6
    each = expit(log_odds)
    mean, (low, high) = each.mean(axis=1), np.percentile(each, [2.5, 97.5], axis=1)
    assert predictions.column_names == ["id", "probability", "lower", "upper", "predicted"]
    for name, expected in (("probability", mean), ("lower", np.minimum(low, mean)), ("upper", np.maximum(high, mean))):
        assert predictions[name].to_numpy() == pytest.approx(expected, abs=1e-5)
    assert predictions["predicted"].to_pylist() == list(mean >= model.parameters["threshold"])


def test_an_unknown_word_breaks_a_pair_and_a_stop_word_does_not(model):
    texts = ["python code", "python and the code", "python zzz code", None]
    result = text.predict(ads=pa.table({"id": range(4), "title": ["zzz"] * 4, "description": texts}), model=model)
    plain, with_stop_words, with_unknown, _ = result.table["probability"].to_pylist()
    assert plain == with_stop_words != with_unknown
    assert "scored by its intercept: 1" in str(result)


def test_empty_texts_and_no_adverts_give_a_well_formed_result(demo, model, predictions):
    assert text.predict(ads=demo[0].slice(0, 0), model=model).table == predictions.slice(0, 0)
    result = text.predict(ads=pa.table({"id": [1], "title": ["Lecturer"], "description": [""]}), model=model)
    assert result.table.num_rows == 1
    assert '"description" is empty in every advert' in str(result)


def test_a_very_long_text_overflows_no_packed_sum(model):
    terms = model.tables["text_terms"].filter(pc.field("field") == 1).to_pylist()
    heaviest = max((row for row in terms if " " not in row["term"]), key=lambda row: row["weights"][0] * row["idf"])
    texts = [f"{heaviest['term']} zzz " * times for times in (1, 50_000)]
    result = text.predict(ads=pa.table({"id": [1, 2], "title": ["zzz"] * 2, "description": texts}), model=model)
    short, long = result.table.drop_columns("id").to_pylist()
    assert long == pytest.approx(short, abs=1e-9)


def test_order_threads_and_the_form_of_the_labels_change_no_model(demo, model):
    labels = text.labels(ratings=demo[1]).table
    assert text.train(ads=demo[0][::-1], labels=labels, threads=3, **QUICK).model.fingerprint == model.fingerprint


def test_chunks_repeats_and_a_callers_transaction_change_no_score(demo, model, predictions, monkeypatch):
    monkeypatch.setattr(scoring, "BYTES_PER_SCORE", 50_000)
    adverts = pa.concat_tables([demo[0][::-1], demo[0].slice(0, 5)])
    result = text.predict(ads=adverts, model=model)
    assert result.table == predictions
    assert "same id: 5" in str(result)
    with duckdb.connect() as con:
        con.execute("BEGIN")
        assert text.predict(ads=adverts, model=model, con=con).table == predictions
        assert con.execute("FROM duckdb_tables()").fetchall() == []


def test_scoring_needs_no_scikit_learn(demo, model_file, tmp_path):
    duckdb.from_arrow(demo[0]).to_csv(str(tmp_path / "ads.csv"))
    script = "import sys; sys.modules['sklearn'] = None; from sqlcoder.cli import main; sys.exit(main())"
    options = ["--ads", "ads.csv", "--model", model_file, "--out", "scores.csv"]
    subprocess.run([sys.executable, "-c", script, "text", "predict", *options], cwd=tmp_path, check=True)
    assert len((tmp_path / "scores.csv").read_text().splitlines()) == 1001


def test_training_without_scikit_learn_says_what_to_install(demo, monkeypatch):
    monkeypatch.setattr(classifiers, "find_spec", lambda name: None)
    with pytest.raises(SqlcoderError, match=r'pip install "\.\[text\]"'):
        text.train(ads=demo[0], **QUICK)


@pytest.mark.parametrize(
    ("labels", "texts", "message"),
    [
        ([1, 0] * 3, ["aa", "bb", "cc", "dd", "ee", "ff"], "too few labels: 3 yes and 3 no"),
        ([1, 0] * 20, ["aa", "bb"] * 20, "too few labels: 1 yes and 1 no"),
        (["no", "No"], ["aa", "bb"], "every label is no"),
        (["yes", "perhaps"], ["aa", "bb"], 'unknown label "perhaps"'),
        (["NA", None], ["aa", "bb"], "no advert has a label"),
        ([1, 0], [" ", None], "empty in every advert"),
        ([1, 0], ["the 12", "<br>"], "has no word"),
        ([1, 0], ["aa", "b" * 1_000_001], "longer than the limit"),
    ],
)
def test_training_refuses(labels, texts, message):
    with pytest.raises(InputError, match=message):
        text.train(ads=pa.table({"id": range(len(labels)), "label": labels, "body": texts}), text="body")


def test_an_unreachable_floor_is_stated(demo, tmp_path):
    result = text.train(
        ads=demo[0], ratings=demo[1], min_precision=1, threshold=0.5, report=tmp_path / "r.html", **QUICK
    )
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "short of the aim of more than 100%" in page and "No model that could be chosen" in page
    assert "better than chance" not in page and "Learned from" not in page
    assert result.model.parameters["threshold"] == 0.5
    assert "No linear model reaches a precision above 1" in str(result)


def test_a_better_tree_is_named(model):
    figures = {"classifier": ["svm", "forest", "ensemble"], "precision": [0.95, 0.92, 0.95], "recall": [0.5, 0.6, 0.5]}
    assert "A tree model did better by the same rule: forest" in training._findings(model, pa.table(figures))[-1]


def test_a_foreign_file_or_model_is_refused(demo, tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(InputError, match="did not make it"):
        text.train(ads=demo[0], ratings=demo[1], model=tmp_path / "notes", **QUICK)
    with pytest.raises(InputError, match="this is a blend model"):
        text.predict(ads=demo[0], model=Model("blend", {}, {}))


def test_totals_count_the_predictions(demo, model, predictions):
    options = {"model": model, "date": "date", "by": "contract", "title_word": ["software", "Research"]}
    result = text.totals(ads=demo[0], predictions=predictions, **options)
    assert result.table == text.totals(ads=demo[0], **options).table
    frame = demo[0].to_pandas().merge(predictions.to_pandas()).assign(all="all")
    frame["year"] = [str(day.year) for day in frame.date]
    assert result.table.num_rows == 1 + 6 + 2
    for row in result.table.to_pylist():
        group = frame[frame[row["breakdown"]] == row["value"]]
        bounds = [(group[end] >= result.threshold).sum() for end in ("lower", "upper")]
        assert [row["positive"], row["lower"], row["upper"]] == [group.predicted.sum(), *bounds]
        assert row["with_title_words"] == (group.predicted & (group.title == "Research Software Engineer")).sum()
        corrected = (group.predicted.mean() - result.false_positive_rate) / (result.recall - result.false_positive_rate)
        assert row["corrected_share"] == pytest.approx(corrected)


def test_the_command_writes_a_page_with_the_trend(demo, model_file, tmp_path, capsys):
    duckdb.from_arrow(demo[0]).to_parquet(str(tmp_path / "ads.parquet"))
    files = [f"--ads={tmp_path}/ads.parquet", f"--model={model_file}", f"--report={tmp_path}/page.html"]
    assert cli.main(["text", "totals", *files, "--date", "date"]) == 0
    assert re.match(r"An estimated \d+ of 1,000 adverts", capsys.readouterr().out)
    page = (tmp_path / "page.html").read_text("utf-8")
    assert 'alt="Line chart of the share of positive adverts by year.' in page
    assert "<dd>ads.parquet</dd>" in page and str(tmp_path) not in page
    assert re.search(r"<dd>\d+ January 2019 to \d+ December 2024</dd>", page)


def corrected_total(run, rng, share, recall, false_rate, n_labels, n_adverts):
    """One simulated study: its true share, and its row of totals."""
    labels = rng.random(n_labels) < 0.25
    said = rng.random(n_labels) < np.where(labels, recall, false_rate)
    held_out = {"copy_id": np.arange(n_labels), "label": labels, "probability": said * 1.0, "predicted": said}
    n_true = rng.binomial(n_adverts, share)
    found = rng.binomial(n_true, recall) + rng.binomial(n_adverts - n_true, false_rate)
    counts = {"place": 0, "value": "all", "adverts": n_adverts, "positive": found, "lower": found, "upper": found}
    tables = {"held_out": pa.table(held_out), "group_counts": pa.Table.from_pylist([counts])}
    chain = run.chain("text/totals", **{name: run.register(name, table) for name, table in tables.items()})
    chain.make("error_rates", threshold=None)
    return n_true / n_adverts, chain.rows("totals", names=["all"], has_title_words=False)[0]


def test_the_corrected_interval_covers_the_true_share_as_often_as_it_claims():
    rng = np.random.default_rng(4)
    studies = [(0.3, 0.35, 0.015, 1000, 260_000), (0.1, 0.85, 0.02, 2000, 500)] * 100
    with session(threads=1) as run:
        results = [corrected_total(run, rng, *study) for study in studies]
    covered = [row["corrected_share_lower"] <= truth <= row["corrected_share_upper"] for truth, row in results]
    assert 0.92 <= np.mean(covered) <= 0.985
    assert not any(row["share_upper"] >= truth for truth, row in results[::2])  # the plain count is far too low


def test_a_model_no_better_than_chance_gets_no_correction():
    with session() as run:
        _, row = corrected_total(run, np.random.default_rng(5), 0.3, 0.2, 0.2, 200, 1000)
    assert row["corrected"] is row["corrected_lower"] is row["corrected_upper"] is None


@pytest.mark.parametrize("name", ["p.parquet", "p.csv"])
def test_totals_refuse_another_models_predictions(demo, model, tmp_path, name):
    other = Model(
        "text", model.parameters | {"intercepts": [each + 1 for each in model.parameters["intercepts"]]}, model.tables
    )
    text.predict(ads=demo[0], model=model, out=tmp_path / name)
    job = {"ads": demo[0], "predictions": tmp_path / name}
    assert text.totals(**job, model=model).table.equals(text.totals(ads=demo[0], model=model).table)
    with pytest.raises(InputError, match="not from this model"):
        text.totals(**job, model=other)
    without_texts = text.totals(**job | {"ads": demo[0].select(["id"])}, model=model)
    assert ("lack the texts to check" in " ".join(without_texts.notes)) == (name == "p.csv")
