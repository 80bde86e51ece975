"""Features, folds and the choice of threshold, against scikit-learn."""

import itertools
import random

import numpy as np
import pyarrow as pa
import pytest
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import mutual_info_classif

from sqlcoder.engine.connection import session
from sqlcoder.options.text import TextTrainOptions
from sqlcoder.text import classifiers, examples, features, selection, stop_words

WORDS = ["python", "code", "żółć", "данные", "teach", "budget", "the", "della", "papers", "sql", "lab"]
STOP_WORDS = ["the", "della"]


def count_terms(run, adverts, columns, stop_lists=TextTrainOptions.stop_words):
    labelled = examples.load_labelled(run, TextTrainOptions(ads=pa.table(adverts), text=columns), columns)
    words = stop_words.load_stop_words(run, stop_lists)
    return labelled, features.count_terms(run, labelled["labelled"], words, columns, {})


def prepare(run, adverts):
    return examples.list_examples(*count_terms(run, adverts, ["title", "body"]))


def terms_of(written, **options):
    with session() as run:
        _, terms = count_terms(run, {"id": [1], "label": [True], "body": [written]}, ["body"], **options)
        return set(run.read(terms.all)["term"].to_pylist())


@pytest.fixture(scope="module")
def adverts():
    rng = random.Random(3)
    labels = [rng.random() < 0.3 for _ in range(150)]

    def sentence(label, n_words):
        return " ".join(["lab", *rng.choices(WORDS, [1 + 2 * label] * 4 + [2] * 7, k=n_words)])

    bodies = [sentence(label, 12) for label in labels]
    bodies[100:120] = [f"<b>{body.upper()}</b>!" for body in bodies[:20]]
    titles = [sentence(label, 2) for label in labels]
    return {"id": [f"{n:03}" for n in range(150)], "label": labels, "title": titles, "body": bodies}


def test_cleaning_leaves_the_words_of_any_alphabet():
    written = "<P class='a b'>The C++&nbsp;Разработчик,\n£30,000 EUR</p><script>var x</script> dell'Universita\u0300"
    assert terms_of(written) == {"c++", "разработчик", "università", "c++ разработчик", "разработчик università"}


def test_the_users_stop_words_replace_the_built_in_ones(tmp_path):
    (tmp_path / "stop.txt").write_text("Oraz\nsię\n", "utf-8")
    assert terms_of("the oraz się kod", stop_lists=tmp_path / "stop.txt") == {"the", "kod", "the kod"}
    assert terms_of("the oraz kod", stop_lists=["english", pa.table({"word": ["oraz"]})]) == {"kod"}


def test_tfidf_and_gain_are_scikit_learns_on_the_learning_rows_alone(adverts):
    with session() as run:
        chain = prepare(run, adverts)
        chain.make("folds", n_folds=5, seed=0)
        split = features.make_split(chain, 1, 2, [None, 30])
        names = {row["term_id"]: row["term"] for row in run.read(chain["all_terms"]).to_pylist()}
        vocabulary = run.read(chain["vocabulary"]).to_pylist()
    options = {"ngram_range": (1, 2), "stop_words": STOP_WORDS}
    rows = np.concatenate([split.learning, split.held_out])
    for field, (column, cap) in enumerate([("title", None), ("body", 30)]):
        texts = np.array(adverts[column])
        kept = [row for row in vocabulary if row["field"] == field]
        terms = [names[row["term_id"]] for row in kept]
        counter = CountVectorizer(binary=True, **options)
        present = counter.fit_transform(texts[split.learning])
        gains = mutual_info_classif(present, np.array(adverts["label"])[split.learning], discrete_features=True)
        assert [row["gain"] for row in kept] == pytest.approx([gains[counter.vocabulary_[t]] for t in terms], abs=1e-9)
        assert sorted((row["gain"] for row in kept), reverse=True) == pytest.approx(sorted(gains)[::-1][:cap], abs=1e-9)
        expected = TfidfVectorizer(vocabulary=terms, **options).fit(texts[split.learning]).transform(texts[rows])
        assert abs(split.matrix[rows][:, [row["feature"] for row in kept]] - expected).max() < 1e-9


def test_folds_are_stratified_and_keep_copies_together(adverts):
    with session() as run:
        chain = prepare(run, adverts)
        chain.make("folds", n_folds=5, seed=0)
        folds = {(row["round"], row["example"]): row["fold"] for row in run.read(chain["folds"]).to_pylist()}
        members = chain.arrow("members", n_models=5, seed=0)["examples"].to_pylist()
    for round, copy in itertools.product(range(6), range(20)):
        assert folds[round, copy] == folds[round, copy + 100]
        assert (folds[round, copy] is None) == (folds[5, copy] == round)
    singles = [n for n in range(150) if n % 100 >= 20 and adverts["label"][n]]
    assert {folds[5, n] for n in singles} == set(range(5))
    assert len({tuple(member) for member in members}) == 5
    assert all((copy in member) == (copy + 100 in member) for member in members for copy in range(20))


def test_the_rule_and_the_figures_are_those_of_scikit_learn(adverts):
    settings = [classifiers.Setting("logistic", "C", 1), classifiers.Setting("svm", "C", 1)]
    with session() as run, classifiers.fitting_pool(run) as pool:
        chain = prepare(run, adverts)
        selection.cross_validate(chain, pool, settings, [None, None], 0)
        selection.choose(chain, settings, floor := 0.7, None)
        scored, choices, tested, figures = (
            run.read(chain[name]).to_pandas() for name in ("cv_probabilities", "choices", "tested", "metrics")
        )
    for choice in choices.query("contest == 'ensemble'").itertuples():
        inner = scored[(scored["round"] == choice.round) & ~scored.is_test]
        curves = [metrics.precision_recall_curve(each.label, each.probability) for _, each in inner.groupby("setting")]
        best_recall = max(recall[precision > floor].max(initial=0) for precision, recall, _ in curves)
        best_f1 = max((2 * p * r / np.maximum(p + r, 1e-12)).max() for p, r, _ in curves)
        chosen = inner[inner.setting == choice.setting]
        measure, best = (metrics.recall_score, best_recall) if best_recall else (metrics.f1_score, best_f1)
        assert measure(chosen.label, chosen.probability >= choice.threshold) == pytest.approx(best)
    assert set(choices.reaches_floor) == {True, False}
    for row in figures.itertuples():
        outer = tested[tested.contest == row.classifier]
        assert len(outer) == 150
        for name in ("precision", "recall", "balanced_accuracy", "f1"):
            assert getattr(row, name) == pytest.approx(getattr(metrics, f"{name}_score")(outer.label, outer.predicted))
        aucs = [metrics.roc_auc_score(fold.label, fold.probability) for _, fold in outer.groupby("round")]
        assert row.roc_auc == pytest.approx(np.mean(aucs))


@pytest.mark.parametrize("name", ["forest", "tree", "boosting"])
def test_tree_models_rank_an_easy_case(name):
    labels = np.arange(40) % 2 == 0
    setting = next(each for each in classifiers.SETTINGS if each.classifier == name)
    scores = classifiers.held_out_scores(classifiers.fit(setting, labels[:, None] * 1.0, labels, 0), [[0.0], [1.0]])
    assert scores[0] < 0 < scores[1]


def test_caps_name_their_columns():
    assert features.parse_caps(["body=5", "all"], ["title", "body"]) == {"title": None, "body": 5}
