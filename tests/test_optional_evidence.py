"""Evidence that is not there, or that only labelled postings have, and options that do nothing."""

import duckdb
import pytest
from definitions import CODE, GROUP, ID, SKILL

import sqlcoder

ANSWERS = [CODE, "confidence"]


@pytest.fixture
def adverts(jobs):
    return jobs.assign(title=jobs[SKILL].map(" ".join))[[ID, CODE, "title"]]


def test_text_alone_is_enough_and_a_model_remembers_it(jobs, adverts):
    coding = sqlcoder.code(postings=adverts, text="title")
    assert coding.table[CODE].to_pylist() == list(jobs.truth)
    assert all(f"(--{name}," in coding.notes[0] for name in ("restrictor", "sector", "skills"))
    model = sqlcoder.train(postings=adverts, text="title").model
    for postings in (adverts, adverts.assign(**{GROUP: "g", "idsector": "1", SKILL: "x"})):
        assert sqlcoder.code(postings=postings, model=model).table.select(ANSWERS).equals(coding.table.select(ANSWERS))


def test_evidence_that_is_needed_or_nearly_there_is_not_dropped(jobs, adverts):
    model = sqlcoder.train(postings=jobs, method="centroid").model
    jobs.assign(idsector="1").to_parquet("a.parquet")
    jobs.assign(id_sector="1").to_parquet("b.parquet")
    for job, message in [
        ({"postings": adverts}, "nothing to code from"),
        ({"postings": jobs.drop(columns=SKILL), "method": "knn"}, 'no table "skills"'),
        ({"postings": jobs.drop(columns=SKILL), "skill": "tag"}, 'no column "tag"'),
        ({"postings": jobs.drop(columns=SKILL), "model": model}, 'no table "skills"'),
        ({"postings": jobs.drop(columns=GROUP), "model": model}, f'no column "{GROUP}"'),
        ({"postings": jobs.rename(columns={CODE: "cp2021_id_level5"}), "model": model}, "--target cp2021_id_level5"),
        ({"postings": ["a.parquet", "b.parquet"]}, 'no column "idsector", which other files have'),
        ({"postings": jobs.drop(columns=GROUP), "method": "modal"}, f'no column "{GROUP}"'),
        ({"postings": jobs.rename(columns={GROUP: "idesco_level5"})}, "--restrictor idesco_level5"),
        ({"postings": jobs.rename(columns={SKILL: "escoskill_level3"})}, "--skill escoskill_level3"),
        ({"postings": jobs.assign(id_sector="1")}, "--sector id_sector"),
    ]:
        with pytest.raises(sqlcoder.InputError, match=message):
            sqlcoder.code(**job)
    with duckdb.connect() as con, pytest.raises(sqlcoder.InputError, match="--skills skill,"):
        sqlcoder.code(con=con.execute("CREATE TABLE skill (a INT)"), postings=adverts, text="title")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("option", "lacking"), [("covariate", ""), ("text", "NA"), ("covariate", "Not classified"), ("sector", "")]
)
def test_what_only_labelled_postings_have_is_left_out(jobs, option, lacking):
    noisy = jobs.assign(name=[f"name of {code}" if code else lacking for code in jobs[CODE]], **{SKILL: "x"})
    plain, coding = sqlcoder.code(postings=noisy), sqlcoder.code(postings=noisy, **{option: "name"})
    assert coding.table.equals(plain.table)
    assert 'Left out "name": 100% of the labelled postings have it, and 0% of the others' in " ".join(coding.notes)
    claimed = sqlcoder.evaluate(postings=noisy, method="blend", repeats=1, **{option: "name"}).summary["accuracy"]
    assert claimed[0].as_py() < 0.6
    model = sqlcoder.train(postings=noisy, **{option: "name"}).model
    assert (
        sqlcoder.code(postings=noisy, model=model, **{option: "name"})
        .table["confidence"]
        .equals(plain.table["confidence"])
    )


def test_what_all_postings_lack_alike_is_kept(jobs):
    postings = jobs.assign(name=[code if n % 2 else "" for n, code in enumerate(jobs.truth)], **{SKILL: "x"})
    coding = sqlcoder.code(postings=postings, covariate="name")
    assert coding.table[CODE].to_pylist()[61::2] == list(jobs.truth[61::2])
    assert '"name"' not in " ".join(coding.notes)


def test_an_option_takes_one_value(cli, warehouse, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli("code", warehouse, "--target", GROUP, "--target", CODE)
    assert "--target: takes one value" in capsys.readouterr().err
    assert "a setting twice" in cli("evaluate", warehouse, "--method", "knn:k=3:k=5")[1]
    with pytest.raises(sqlcoder.InputError, match="takes one text"):
        sqlcoder.code(warehouse, date=["a", "b"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        "code --method knn --rescue-k 3",
        "code --method knn --sector none --sector-boost 2",
        "code --method knn --parent idesco_level_4",
        "code --method modal --skills skills",
        "code --method modal --sector idsector",
        "code --method modal --missing 77",
        "sql --method modal --text title",
        "sql --macros --k 3",
        "evaluate --method modal --months 1 --covariate source",
        "evaluate --method knn:k=3 --months 1 --k 9",
        "crosswalk --skill escoskill_level_3",
        "totals --date grab_date",
        "totals --target other",
        "totals --level 9",
    ],
)
def test_an_option_without_effect_is_named(cli, warehouse, arguments):
    command, *flags = arguments.split()
    if command in ("totals", "compare"):
        sqlcoder.code(warehouse, method="modal")
    said = cli(command, warehouse, *flags)[1]
    assert f"{flags[-2]} has no effect" in said or f"{flags[-2]} {flags[-1]} has no effect" in said


@pytest.mark.slow
def test_evaluate_is_right_about_evidence_that_few_others_have(warehouse):
    """The true code is a covariate on all labelled postings and 30% of the others. There is no other evidence."""
    with duckdb.connect(warehouse, read_only=True) as con:
        name = f"if({CODE} <> '', {CODE}, if(md5_number_lower({ID} || 'x') % 10 < 3, code, NULL))"
        postings = con.sql(f"SELECT {ID}, {CODE}, {name} AS name, code FROM postings LEFT JOIN truth USING ({ID})").df()
    job = {"postings": postings, "covariate": "name"}
    coded = sqlcoder.code(**job).table.to_pandas().merge(postings[[ID, "code"]]).dropna(subset="code")
    claimed = sqlcoder.evaluate(**job, method="blend").summary["accuracy"][0].as_py()
    assert [claimed, coded.confidence.mean()] == pytest.approx([(coded[CODE] == coded.code).mean()] * 2, abs=0.06)
