"""A real server as the warehouse. The role has SELECT on the sources and CREATE on one schema."""

import itertools
import logging
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import duckdb
import pandas as pd
import psycopg
import pytest
from definitions import CODE, GROUP, ID, SKILL
from fixture_files import FIXTURES
from postgres_server import PASSWORD, Server, find_programs, upload
from test_faults import SIGNALLED

import sqlcoder
from sqlcoder import BusyError, InputError, SqlcoderError
from sqlcoder.postgres import connecting, copying, publishing

MANUAL = (Path(__file__).parents[1] / "docs" / "postgresql.md").read_text("utf-8")
THEIR_TABLES = ("public.lightcast_annunci_e12", "public.lightcast_skills_e12", "staging.dim_cp2021_5", "public.lightcast_dim_occ_esco")  # fmt: skip
RESULT = "SELECT run_id, count(*), (SELECT count(*) FROM staging.sqlcoder_runs) FROM staging.coded GROUP BY 1"
NUMBERS = itertools.count()


@pytest.fixture(scope="session")
def server():
    if (programs := find_programs()) is None or os.name != "posix":
        lack = "no PostgreSQL server is installed. On Debian or Ubuntu: apt-get install postgresql"
        (pytest.fail if os.environ.get("SQLCODER_NEEDS_POSTGRES") else pytest.skip)(lack)
    server = Server(programs, "fsync=off")
    yield server
    server.remove()


@pytest.fixture
def empty(server, monkeypatch):
    name = f"test_{next(NUMBERS)}"
    server.new_database(name)
    monkeypatch.setattr(connecting, "WAITS", (0.01,))

    def ask(sql):
        with server.connect(name) as admin:
            found = admin.execute(sql)
            return found.description and found.fetchall()

    def fill(con, *tables):
        with server.connect(name) as admin:
            for table in tables:
                upload(con, admin, *([table] if isinstance(table, str) else table))

    return SimpleNamespace(name=name, url=server.url(name), ask=ask, fill=fill)


@pytest.fixture
def db(empty, warehouse):
    """The small demo warehouse, on the server."""
    with duckdb.connect(warehouse) as con:
        empty.fill(con, "postings", "skills")
    empty.code = lambda **options: sqlcoder.code(empty.url, **{"method": "modal", "into": "staging.coded"} | options)
    return empty


@pytest.fixture
def after_step():
    """Do something once, when a step has ended."""
    log, level, waiting = logging.getLogger("sqlcoder"), logging.getLogger("sqlcoder").level, {}

    class Trigger(logging.Handler):
        def emit(self, record):
            waiting.pop(getattr(record, "step", None), lambda: None)()

    log.addHandler(trigger := Trigger())
    log.setLevel(logging.DEBUG)
    yield waiting.__setitem__
    log.removeHandler(trigger)
    log.setLevel(level)
    assert not waiting


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.mark.slow
def test_the_manual_s_job_three_nights_in_a_row(server, empty, warehouse, tmp_path, monkeypatch, cli, query):
    services = f"[oja]\nhost=127.0.0.1\nport={server.port}\ndbname={empty.name}\nuser=coder\n"
    for name, text in (("PGSERVICEFILE", services), ("PGPASSFILE", f"*:*:*:coder:{PASSWORD}\n")):
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o600)
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setattr(copying, "PIECE_BYTES", 100_000)
    (job := tmp_path / "nightly.toml").write_text(example("toml"))
    with duckdb.connect(warehouse) as con:
        con.execute(f"UPDATE postings SET grab_date = DATE '2024-06-15' + to_months(({ID}::BIGINT % 26)::INTEGER)")
        con.execute((FIXTURES / "nightly_layout.sql").read_text())
        for table in THEIR_TABLES[:2]:
            latest = "year_grab_date = 2026 AND month_grab_date = 7"
            con.execute(f"CREATE TABLE {table}_new AS FROM {table} WHERE {latest}; DELETE FROM {table} WHERE {latest}")
        empty.fill(con, *THEIR_TABLES)

    def night():
        (status, said), (other, _) = cli("code", "--config", job), cli("code", warehouse, "--config", job)
        assert status == other == 0, said
        for table in ("coded", "coded_probabilities"):
            rows = f"SELECT * FROM staging.{table} ORDER BY 1, 2"
            assert empty.ask(rows) == query(warehouse, rows)
        return said

    assert "Read the months 2024-07 to 2026-06, and left out" in night()
    empty.ask(
        example("postgresql") + "CREATE INDEX own ON staging.coded (method); GRANT SELECT ON staging.coded TO reader"
    )
    written = set(empty.ask("SELECT general_id, xmin::text FROM staging.coded"))
    assert "Nothing has changed since run 1-" in cli("code", "--config", job)[1]

    with duckdb.connect(warehouse) as con:
        for table in THEIR_TABLES[:2]:
            con.execute(f"INSERT INTO {table} FROM {table}_new")
            empty.fill(con, (table, f"FROM {table}_new"))
    empty.ask("CREATE PUBLICATION everything FOR ALL TABLES")
    assert re.search("Read the months 2024-08 to 2026-07.*The source no longer has [1-9]", night())
    rewritten = {id for id, _ in set(empty.ask("SELECT general_id, xmin::text FROM staging.coded")) - written}
    assert rewritten == {id for (id,) in query(warehouse, f"SELECT {ID} FROM {THEIR_TABLES[0]}_new")}
    assert empty.ask("SELECT has_table_privilege('reader', 'staging.coded', 'SELECT'), to_regclass('staging.own')::text") == [(True, "staging.own")]  # fmt: skip
    assert empty.ask(
        f"""SELECT count(*), count(DISTINCT general_id) FROM staging.gm_cp4_imputed AS coded
        JOIN (SELECT DISTINCT * FROM {THEIR_TABLES[0]}) AS ads USING (general_id, year_grab_date, month_grab_date)
        WHERE (cp5_imputed = 0) = (coded.{CODE} = ads.{CODE}) AND cp2021_id_level_4 = left(coded.{CODE}, 7)"""
    ) == query(warehouse, f"SELECT count(*), count(*) FROM postings WHERE {ID}::BIGINT % 26 >= 2")
    assert cli("totals", "--config", job, "--by", "quarter") == cli(
        "totals", warehouse, "--config", job, "--by", "quarter"
    )
    assert "the view staging.gm_cp4_imputed reads the column" in cli("code", "--config", job, "--level", 3)[1]


@pytest.mark.slow
def test_every_command_gives_what_it_gives_on_a_file(db, warehouse, tmp_path):
    with duckdb.connect(warehouse) as con:
        db.fill(con, "ratings", "adverts")

    def work(where):
        model = sqlcoder.train(where, method="centroid", model=tmp_path / "model.duckdb").model
        sqlcoder.code(where, model=tmp_path / "model.duckdb")
        sqlcoder.freeze(where, name="May", until="2026-03")
        sheet = sqlcoder.review(where, limit=5).table.to_pandas()
        sample = sqlcoder.review(where, sample=5).table.to_pandas()
        loaded = sqlcoder.review(where, load=pd.concat([sheet, sample]).assign(decision="5.1.2.2.0"), reviewer="anna")
        sqlcoder.code(where, method="modal", incremental=True)
        return [
            model.fingerprint,
            sheet.to_csv(),
            str(loaded),
            sqlcoder.compare(where, before="May", by="source").totals,
            sqlcoder.evaluate(where, method="modal", months=1).summary,
            sqlcoder.explain(where, method="modal", posting=sheet[ID][0]).candidates,
            sqlcoder.crosswalk(where, groups=True).table,
            str(sqlcoder.text.labels(where)),
            sqlcoder.text.eligible(where, require="title").table,
        ]

    assert work(db.url) == work(warehouse)
    assert PASSWORD.encode() not in (tmp_path / "model.duckdb").read_bytes()
    assert PASSWORD not in str(db.ask("SELECT * FROM staging.sqlcoder_runs"))


@pytest.mark.parametrize("id_type", ["double precision", "numeric", "varchar(20)"])
def test_values_arrive_and_return_as_they_are(empty, monkeypatch, id_type):
    for name, value in (("PGCLIENTENCODING", "LATIN1"), ("PGDATESTYLE", "SQL, DMY"), ("PGTZ", "Pacific/Auckland")):
        monkeypatch.setenv(name, value)
    empty.ask(
        f"""CREATE VIEW postings AS SELECT (1000000000000000 + n)::{id_type} AS "Id%", 'g'::text AS {GROUP},
            (ARRAY['0110', 'x, "y"', ''])[n % 3 + 1] AS {CODE}, ARRAY[(ARRAY['a;b', 'ł,"', 'a;b'])[n % 3 + 1]] AS {SKILL},
            (ARRAY['', NULL, E'\\\\.\\r\\n"ł'])[n % 3 + 1] AS note, timestamptz '2026-01-31 23:30+00' AS grab_date,
            round(n / 7.0, 3)::numeric(6, 3) AS share, 1 / (n - n) AS unread
        FROM generate_series(0, 8) AS n"""
    )
    carried = ["note", "grab_date", "share", SKILL]
    for said in ("Coded every posting", "Nothing has changed"):
        coding = sqlcoder.code(empty.url, id="Id%", method="knn", carry=carried, last_months=1, incremental=True)
        assert said in str(coding) and "2026-01 to 2026-01" in str(coding)
    columns = ", ".join(f'"{name}", pg_typeof("{name}")' for name in ["Id%", *carried])
    assert empty.ask(f"SELECT {columns} FROM staging.coded_postings ORDER BY 1") == empty.ask(f"SELECT {columns} FROM postings ORDER BY 1")  # fmt: skip
    assert empty.ask(f"SELECT DISTINCT {CODE} FROM staging.coded_postings WHERE method <> 'given'") == [("0110",)]
    empty.ask("ALTER VIEW postings RENAME TO ads; CREATE VIEW postings AS SELECT * FROM ads WHERE share > 0")
    sqlcoder.code(empty.url, id="Id%", method="knn", carry=carried, incremental=True)
    assert empty.ask("SELECT count(*) FROM staging.coded_postings") == [(8,)]


def test_sources_are_read_in_one_snapshot_and_any_change_is_seen(db, after_step):
    after_step("read public.skills", lambda: db.ask("DELETE FROM postings WHERE idsector = '62'"))
    after_step("read public.postings", lambda: db.ask("DELETE FROM skills"))
    first = db.code(method="centroid", incremental=True)
    assert "2,000 postings in" in str(first) and "2,000 postings have no skills" not in str(first)
    for change in (f"UPDATE postings SET {GROUP} = NULL WHERE {ID} = '100000001'", "DROP TABLE staging.coded"):
        db.code(incremental=True)
        assert "Nothing has changed" in str(db.code(incremental=True))
        db.ask(change)
        assert "Nothing has changed" not in str(db.code(incremental=True))
    assert "Nothing has changed" not in str(db.code(incremental=True, min_confidence=0.5))


def test_only_our_own_unedited_tables_are_replaced(db):
    db.ask("CREATE TABLE staging.theirs AS SELECT * FROM postings; CREATE VIEW ads AS SELECT * FROM staging.theirs")
    db.ask("ALTER TABLE staging.theirs OWNER TO coder")
    for options, cause in (
        ({"into": "staging.theirs"}, "did not make it"),
        ({"into": "staging.theirs", "postings": "ads", "overwrite": True}, "is an input"),
        ({"into": "public.coded"}, "needs USAGE and CREATE"),
        ({"into": "staging." + "x" * 60}, "63 bytes"),
    ):
        with pytest.raises(InputError, match=cause):
            db.code(**options)
    db.ask("DROP VIEW ads")
    db.code(into="staging.theirs", overwrite=True, incremental=True)
    db.ask(f"UPDATE staging.theirs SET {CODE} = '5.1.2.2.0' WHERE {ID} = '100000001'")
    with pytest.raises(InputError, match="were edited"):
        db.code(into="staging.theirs", incremental=True)
    sqlcoder.review(db.url, coded="staging.theirs", adopt=True, reviewer="anna")
    db.code(into="staging.theirs", level=3, incremental=True)
    assert db.ask("SELECT cp2021_id_level_3 FROM staging.theirs WHERE method = 'reviewed'") == [("5.1.2",)]


def test_a_second_run_exits_3_and_readers_see_the_old_rows_meanwhile(server, db, after_step, cli):
    db.code()
    before, seen = db.ask(RESULT), []
    after_step("write a table", lambda: seen.append(db.ask(RESULT)))
    after_step("results/imputed_rows", lambda: seen.append(cli("code", db.url, "--into", "coded", "--debug")[0]))
    with server.connect(db.name) as reader:
        reader.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        db.code()
        assert seen == [3, before] and reader.execute(RESULT).fetchall() == before != db.ask(RESULT)


def test_a_comment_on_the_result_changes_no_total(db):
    db.code(method="blend")
    before = sqlcoder.totals(db.url, coded="staging.coded").table
    db.ask("COMMENT ON TABLE staging.coded IS 'Nightly codes'")
    assert sqlcoder.totals(db.url, coded="staging.coded").table == before
    with pytest.raises(InputError, match="replaced the comment"):
        db.code()


def test_what_someone_wrote_meanwhile_is_not_lost(db, after_step):
    db.code()
    after_step("results/imputed_rows", lambda: db.ask("UPDATE staging.coded SET confidence = 2"))
    with pytest.raises(BusyError, match="wrote nothing"):
        db.code()
    assert db.ask("SELECT min(confidence) FROM staging.coded") == [(2,)]


@pytest.mark.slow
@pytest.mark.parametrize("step", ["read public.postings", "results/imputed_rows", "write a table", "commit", "restart"])
def test_a_dropped_connection_is_made_good_without_computing_again(server, db, after_step, monkeypatch, caplog, step):
    db.code(method="knn")
    if step == "commit":  # its answer is lost
        write, faults = publishing.ServerChanges._write, [psycopg.OperationalError("gone")]

        def unanswered(self, connection):
            write(self, connection)
            while faults:
                connection.close()
                raise faults.pop()

        monkeypatch.setattr(publishing.ServerChanges, "_write", unanswered)
    elif step == "restart":
        after_step("write a table", lambda: server.control("restart"))
    else:
        after_step(step, lambda: db.ask("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = 'coder'"))  # fmt: skip
    caplog.clear()
    with caplog.at_level(logging.DEBUG, "sqlcoder"):
        coding = db.code(method="knn")
    assert db.ask(RESULT) == [(coding.run_id, 2000, 2)]
    assert [getattr(record, "step", None) for record in caplog.records].count("results/run_measures") == 1
    assert PASSWORD not in caplog.text


def test_a_kill_leaves_the_previous_result_and_no_lock(db):
    db.code()
    before = db.ask(RESULT)
    arguments = ["write a table", "1", str(int(signal.SIGKILL)), "code", db.url, "--method", "modal", "--into", "coded"]
    ended = subprocess.run([sys.executable, "-c", SIGNALLED, *arguments], capture_output=True)
    assert ended.returncode == -signal.SIGKILL and db.ask(RESULT) == before
    assert db.code().run_id.startswith("2-")


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://coder:hunter2@127.0.0.1:{}/postgres",
        "postgresql://coder:hunter2%zz@127.0.0.1:{}/postgres",
        "postgresql://coder:hunter2 hunter2@127.0.0.1:{}/postgres",
        "postgresql://coder:hunter2@hunter2@127.0.0.1:{}/postgres",
        "postgresql://coder:hunter2/hunter2@127.0.0.1:{}/postgres",
        "postgresql://coder:12/hunter2@127.0.0.1:{}/postgres",
        "postgresql+psycopg://coder:hunter2@127.0.0.1:{}/postgres",
        "postgresql:/coder:hunter2@127.0.0.1:{}/postgres",
        "postgresql://127.0.0.1:{}/postgres?user=coder&password=hunter2&hunter2",
        "host=127.0.0.1 port={} user=coder password='hunter2",
    ],
)
def test_a_password_is_never_shown(server, url, cli, capsys):
    url = url.format(server.port)
    for arguments in (
        ["code", url],
        ["install", url],
        ["code", "--postings", url, "--dry-run"],
        ["demo", url + "/x/y"],
    ):
        status, said = cli(*arguments)
        assert status == 2 and "hunter2" not in said, said
    with pytest.raises(SystemExit):
        cli("code", url, url)
    with pytest.raises(SqlcoderError) as failure:
        sqlcoder.totals(url)
    assert "hunter2" not in capsys.readouterr().err + repr([failure.value, failure.value.__context__])


def test_connecting_is_tried_again(server, db, monkeypatch):
    server.control("stop")
    try:
        with pytest.raises(SqlcoderError, match="cannot connect to the server") as failure:
            db.code()
    except BaseException:
        server.control("start")
        raise
    monkeypatch.setattr(connecting, "time", SimpleNamespace(sleep=lambda _: server.control("start")))
    assert db.code().run_id.startswith("1-") and not isinstance(failure.value, InputError)
