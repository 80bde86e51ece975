"""`sqlcoder.spark` against one machine, on a real local cluster with two executor processes."""

import os
import random
import shutil
import sys
import threading
import time
from importlib.util import find_spec

import duckdb
import pandas as pd
import psutil
import pyarrow as pa
import pytest
from definitions import CODE, GROUP, ID, SKILL

import sqlcoder
from sqlcoder import InputError

IS_INSTALLED = bool(find_spec("pyspark") and shutil.which("java"))
pytestmark = [
    pytest.mark.spark,
    pytest.mark.skipif(
        not IS_INSTALLED and "SQLCODER_NEEDS_SPARK" not in os.environ,
        reason='Spark\'s tests need Java 17 or later, and the extra: pip install ".[test,spark]"',
    ),
    pytest.mark.filterwarnings(
        "ignore::FutureWarning", "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
    ),
]


@pytest.fixture(scope="module")
def spark():
    from pyspark.sql import SparkSession

    import sqlcoder.spark  # noqa: F401

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        settings = {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false", "spark.log.level": "OFF"}
        with SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).getOrCreate() as session:
            yield session


@pytest.fixture(scope="module")
def demo(demo_file):
    with duckdb.connect(demo_file, read_only=True) as con:
        return [con.sql(f"FROM {name} ORDER BY ALL").df() for name in ("postings", "skills")]


@pytest.fixture(scope="module")
def messy(demo):
    """No piece alone could judge these: one date tells the order, and the placeholders lie together."""
    postings, skills = (frame.copy() for frame in demo)
    postings["grab_date"] = [f"{min(day.day, 12):02}/{day.month:02}/{day.year}" for day in postings.grab_date]
    postings.loc[0, "grab_date"] = "25/01/2025"
    postings.loc[100:130, CODE] = "da definire"
    postings.loc[200:220, CODE] = [code[:3] for code in postings[CODE][200:221]]
    postings.loc[300:310, "idsector"] += ".0"
    postings.loc[400:405, ID] = None
    postings["its label"] = postings.cp2021_level_3
    postings["pay.band"] = [n % 4 for n in range(len(postings))]
    repeats = postings[500:700].assign(grab_date="02/03/2026", **{CODE: list(postings[CODE][700:900])})
    repeats[ID] = " " + repeats[ID]
    skills.loc[::7, SKILL] = skills[SKILL][::7].str.upper()
    return as_arrow(pd.concat([postings, repeats])), as_arrow(pd.concat([skills, skills[:50]]))


@pytest.fixture(scope="module")
def listed(demo):
    codes = sorted(set(demo[0][CODE]) - {""})
    return pa.table({"code": codes, "label": [f"occupation {n}" for n in range(len(codes))]})


@pytest.fixture(scope="module")
def reviews(demo, listed):
    return pa.table({ID: list(demo[0][ID][1000:1040]), CODE: listed["code"].to_pylist()[:10] * 4})


def as_arrow(frame):
    return pa.Table.from_pandas(frame, preserve_index=False)


def frames(spark, *tables, n_partitions=3):
    return [spark.createDataFrame(table).repartition(n_partitions) for table in tables]


def assert_same(frame, table):
    """Every value and type, bit for bit."""
    expected, found = (
        table.drop_columns([name for name in ("run_id", "model_id") if name in table.column_names]),
        frame.toArrow(),
    )
    assert found.schema == expected.schema
    assert sorted(found.to_pylist(), key=str) == sorted(expected.to_pylist(), key=str)


def executors():
    children = psutil.Process().children(recursive=True)
    return [
        each for each in children if each.is_running() and each.name() == "java" and "--executor-id" in each.cmdline()
    ]


def test_blend_is_trained_coded_and_counted_as_on_one_machine(spark, messy, listed, reviews, tmp_path, caplog):
    (postings, skills), model = frames(spark, *messy), tmp_path / "model.duckdb"
    given = {"classification": listed, "reviewed": reviews, "text": "title", "covariate": ["its label", "pay.band"]}
    alone = sqlcoder.train(postings=messy[0], skills=messy[1], **given)
    training = sqlcoder.spark.train(
        postings, skills, model=model, **given | {"reviewed": spark.createDataFrame(reviews)}
    )
    assert 'Left out "its label"' in str(alone)
    assert training.notes[:-1] == alone.notes[:-1]
    assert sqlcoder.load_model(model).fingerprint == alone.model.fingerprint

    given = {"model": model, "reviewed": reviews, "level": 2, "carry": "pay.band", "min_confidence": 0.8}
    alone = sqlcoder.code(postings=messy[0], skills=messy[1], **given)
    coded, likely = sqlcoder.spark.code(postings, skills, probabilities=True, postings_per_task=3000, **given)
    assert_same(coded, alone.table)
    assert_same(likely, alone.probabilities)
    assert "200 rows repeat an id" in caplog.text
    assert "a coarser code" in caplog.text

    given = {"level": [1, 3], "by": ["quarter", "source"], "since": "2025-04"}
    expected = sqlcoder.totals(coded=alone.table, probabilities=alone.probabilities, postings=messy[0], **given)
    found = sqlcoder.spark.totals(coded, likely, postings=postings, postings_per_task=700, **given)
    assert found.table["lower"].null_count == 0
    assert found.table.equals(expected.table)
    assert found.notes == expected.notes
    coded.write.parquet(str(tmp_path / "coded"))
    sqlcoder.spark.totals(spark.read.parquet(str(tmp_path / "coded")), likely, report=tmp_path / "report.html")
    assert alone.model_id in (tmp_path / "report.html").read_text("utf-8")


def test_lists_in_cells_and_ids_that_are_numbers(spark, demo):
    postings, skills = demo
    cells = skills.groupby(ID)[SKILL].agg("; ".join)
    table = as_arrow(postings.assign(**{SKILL: postings[ID].map(cells), ID: postings[ID].astype(int)}))
    model = sqlcoder.train(postings=table, method="centroid").model
    alone = sqlcoder.code(postings=table, model=model)
    coded = sqlcoder.spark.code(*frames(spark, table, n_partitions=5), model=model, postings_per_task=600)
    assert "centroid" in alone.by_method["method"].to_pylist()
    assert_same(coded, alone.table)
    assert sqlcoder.spark.totals(coded).table.equals(sqlcoder.totals(coded=alone.table).table)
    assert_same(sqlcoder.spark.code(spark.createDataFrame(table).limit(0), model=model), alone.table[:0])


@pytest.mark.parametrize(
    "settings", [{"restrictor": "none", "k": 5}, {"rescue": True, "rescue_max_train": 300, "max_train": 25}]
)
def test_knn_in_tiles_is_exact(spark, messy, listed, settings):
    alone = sqlcoder.code(postings=messy[0], skills=messy[1], method="knn", classification=listed, **settings)
    coded = sqlcoder.spark.code(
        *frames(spark, *messy), method="knn", classification=listed, postings_per_task=700, **settings
    )
    assert_same(coded, alone.table)


def test_stored_reviews_count_though_their_postings_have_left(spark, warehouse, demo, reviews):
    sqlcoder.code(warehouse, method="knn", reviewed=reviews)
    postings, skills = as_arrow(demo[0].drop(range(1000, 1030))), as_arrow(demo[1])
    alone = sqlcoder.code(
        warehouse, postings=postings, skills=skills, method="knn", out=warehouse.with_name("out.parquet")
    )
    assert "30 reviewed postings have left the source" in str(alone)
    expected = duckdb.read_parquet(str(warehouse.with_name("out.parquet"))).to_arrow_table()
    assert_same(sqlcoder.spark.code(*frames(spark, postings, skills), method="knn", warehouse=warehouse), expected)


def test_an_index_needs_no_labels(spark, demo, tmp_path):
    labelled = demo[0][demo[0][CODE] != ""]
    labelled.groupby(CODE).title.first().rename_axis("code").to_csv(tmp_path / "index.csv")
    labelled[[GROUP, "idesco_level_4"]].dropna().drop_duplicates().to_csv(tmp_path / "parents.csv", index=False)
    official = labelled[["idesco_level_4", CODE]].dropna().drop_duplicates().set_axis(["group", "code"], axis=1)
    table = as_arrow(demo[0][[ID, GROUP, "title"]].assign(esco_level_5=demo[0].title))
    given = {"index": tmp_path / "index.csv", "official": official, "parents": tmp_path / "parents.csv"}
    model = sqlcoder.spark.train(*frames(spark, table), postings_per_task=4000, **given).model
    assert model.fingerprint == sqlcoder.train(postings=table, **given).model.fingerprint
    coded = sqlcoder.spark.code(*frames(spark, table), model=model, parents=given["parents"], postings_per_task=4000)
    assert_same(coded, sqlcoder.code(postings=table, model=model, parents=given["parents"]).table)


def test_training_past_its_size_takes_a_sample_by_id(spark, demo):
    postings = demo[0]
    training = sqlcoder.spark.train(*frames(spark, *map(as_arrow, demo)), method="centroid", max_labelled=300)
    assert f"of the {sum(postings[CODE] != ''):,} labelled postings" in str(training)
    assert 250 < training.model.parameters["n_labelled"] < 350


@pytest.mark.parametrize("method", ["blend", "knn"])
def test_a_huge_group_is_cut_into_even_tasks_and_a_killed_executor_loses_nothing(spark, demo, method, tmp_path):
    tables, given = [as_arrow(frame) for frame in demo], {"method": method, "restrictor": "none"}
    if method == "blend":
        given = {"model": sqlcoder.train(postings=tables[0], skills=tables[1], **given).model}
    settings = spark.conf.getAll
    coded = sqlcoder.spark.code(*frames(spark, *tables), postings_per_task=350, **given)
    out, victim = tmp_path / "coded", executors()[0]

    def kill_once_a_task_has_written():
        while not list(out.glob("_temporary/0/task_*")):
            time.sleep(0.01)
        victim.kill()

    threading.Thread(target=kill_once_a_task_has_written, daemon=True).start()
    coded.write.parquet(str(out))
    sizes = [duckdb.read_parquet(str(path)).shape[0] for path in out.glob("*.parquet")]
    assert not victim.is_running()
    assert len(sizes) == 6
    assert 250 < min(sizes) <= max(sizes) < 450
    assert_same(spark.read.parquet(str(out)), sqlcoder.code(postings=tables[0], skills=tables[1], **given).table)
    assert all(settings.get(name, "true") == value for name, value in spark.conf.getAll.items() if "FullRetry" in name)


def spoiled(column, place, value):
    def spoil(postings, skills):
        postings.loc[place, column] = value
        return postings, skills

    return spoil


BAD_INPUT = {
    "a missing column": lambda postings, skills: (postings.rename(columns={ID: "general_idd"}), skills),
    "a code that became a date": spoiled(CODE, 70, "01/02/2003"),
    "an id that became a number": spoiled(ID, 80, "3.6E+07"),
    "skills of other ids": lambda postings, skills: (postings, skills.assign(**{ID: "0" + skills[ID]})),
    "commas in a cell": lambda postings, skills: (postings, skills.groupby(ID, as_index=False).agg(", ".join)),
    "no label": lambda postings, skills: (postings.assign(**{CODE: "-1"}), skills),
    "a fraction as a code": lambda postings, skills: (postings.assign(**{CODE: 7412.1}), skills),
    "dates in both orders that would choose a row": lambda postings, skills: (
        pd.concat([postings.assign(grab_date="13/01/2026"), postings[:1].assign(grab_date="01/13/2026")]),
        skills,
    ),
}


@pytest.mark.parametrize("spoil", BAD_INPUT.values(), ids=BAD_INPUT)
def test_bad_input_gets_the_message_of_one_machine(spark, demo, spoil):
    postings, skills = map(as_arrow, spoil(demo[0].copy(), demo[1].copy()))
    with pytest.raises(InputError) as alone:
        sqlcoder.code(postings=postings, skills=skills, method="knn")
    with pytest.raises(InputError) as found:
        sqlcoder.spark.code(*frames(spark, postings, skills, n_partitions=2), method="knn", postings_per_task=1000)
    assert str(found.value) == str(alone.value)


def test_what_spark_cannot_do_is_named(spark, demo):
    postings, skills = frames(spark, *map(as_arrow, demo))
    for options, message in [
        ({}, "sqlcoder.spark.train"),
        ({"method": "knn", "probabilities": True}, "need a blend model"),
        ({"method": "knn", "target_accuracy": 0.9}, "min_confidence"),
        ({"method": "knn", "memory_limit": "much"}, "cannot be set"),
    ]:
        with pytest.raises(InputError, match=message):
            sqlcoder.spark.code(postings, skills, **options)
    with pytest.raises(InputError, match=f'two columns "{GROUP}"'):
        sqlcoder.spark.code(postings.join(postings.select(ID, GROUP), ID), skills, method="knn")
    with pytest.raises(InputError, match="skills must be a Spark DataFrame, not pandas"):
        sqlcoder.spark.code(postings, demo[1], method="knn")


def test_totals_refuse_a_result_that_repeats_a_posting(spark):
    rows = pa.table(
        {
            ID: [str(n) for n in random.Random(1).sample(range(99), 99)] + ["7"],
            CODE: ["1"] * 100,
            "method": ["given"] * 100,
        }
    )
    with pytest.raises(InputError, match="posting 7 more than once"):
        sqlcoder.spark.totals(*frames(spark, rows))


def test_types_that_spark_guessed_for_a_csv_file_change_no_figure(spark, tmp_path):
    from pyspark.sql.functions import expr

    path, given = tmp_path / "ads.csv", {"id": "id", "target": "isco"}
    path.write_text(
        "id,isco,method,skill,grab_date\n1,0110,given,a,2026-02-01 00:30:00\n2,2512,given,b,2026-01-31 23:30:00\n"
    )
    spark.conf.set("spark.sql.session.timeZone", "Europe/Rome")
    plain, guessed = (spark.read.csv(str(path), header=True, inferSchema=each) for each in (False, True))
    postings = guessed.drop("isco").withColumn("unused", expr("interval 1 year"))
    table = sqlcoder.spark.totals(plain, postings=postings, by="month", **given).table
    spark.conf.unset("spark.sql.session.timeZone")
    assert list(zip(table["isco"].to_pylist(), table["month"].to_pylist(), strict=True)) == [
        ("2512", "2026-01"),
        ("0110", "2026-02"),
    ]
    for postings, listed in ((guessed, None), (plain, guessed)):
        with pytest.raises(InputError, match='"isco" .* without inferSchema'):
            sqlcoder.spark.code(postings, method="knn", skill="skill", classification=listed, **given)


def test_groups_and_skills_that_the_model_has_not_seen_are_counted(spark, demo, caplog):
    postings, skills = demo
    model = sqlcoder.train(postings=postings, skills=skills, method="centroid").model
    later = (
        postings[:50].assign(**{GROUP: "9999.1", CODE: ""}),
        pd.concat([skills, skills[:1].assign(**{SKILL: "new"})]),
    )
    sqlcoder.spark.code(*frames(spark, *map(as_arrow, later)), model=model)
    assert "50 postings are in 1 group unseen in training" in caplog.text
    assert "1 of the skills of the postings is unseen" in caplog.text
