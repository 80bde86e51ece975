"""Time jobs on a PostgreSQL server on this machine, beside the same jobs on a DuckDB file and the NumPy baseline.

    python benchmarks/postgres.py WORK_FOLDER [--scale 1] [--repeats 3] [--only plain,nightly]

`plain` is the window as it is. `nightly` is the window in the tables of the manual's nightly job, for three nights.
The server has PostgreSQL's default settings. Run nothing else meanwhile.
"""

import argparse
import re
import shutil
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb
from measure import SQLCODER, middle, once
from speed import Bench

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from postgres_server import Server, find_programs, upload  # noqa: E402

DATED = ("public.lightcast_annunci_e12", "public.lightcast_skills_e12")
DIMENSIONS = ("staging.dim_cp2021_5", "public.lightcast_dim_occ_esco")
RESULTS = ("staging.coded", "staging.coded_probabilities")


def in_a_child(work: Callable, *arguments: object) -> object:
    with ProcessPoolExecutor(1) as child:
        return child.submit(work, *arguments).result()


def fill(server: Server, database: str, file: Path, prepare: str, tables: dict[str, str]) -> None:
    with duckdb.connect(file) as con, server.connect(database) as admin:
        con.execute(f"SET enable_progress_bar = false; {prepare}")
        for table, rows in tables.items():
            upload(con, admin, table, f"FROM {rows}")
        admin.execute("VACUUM ANALYZE")
        admin.execute("CHECKPOINT")


def count_differing(server: Server, database: str, file: Path) -> int:
    """A run's number does not count, as only a file records the nights with nothing new."""
    differing, text = 0, file.with_suffix(".csv")
    with duckdb.connect(file, read_only=True) as con, server.connect(database) as admin:
        con.execute("SET enable_progress_bar = false")
        for table in RESULTS:
            with text.open("wb") as out, admin.cursor().copy(f"COPY {table} TO STDOUT (FORMAT csv)") as copy:
                out.writelines(copy)
            types = {name: type for name, type, *_ in con.execute(f"DESCRIBE {table}").fetchall()}
            form = "auto_detect = FALSE, quote = '\"', escape = '\"', allow_quoted_nulls = FALSE"
            theirs = f"FROM read_csv('{text}', columns = {types}, {form})"
            shown = "* REPLACE (split_part(run_id, '-', 2) AS run_id)" if "run_id" in types else "*"
            ours, theirs = f"SELECT {shown} FROM {table}", f"SELECT {shown} {theirs}"
            either = f"({ours} EXCEPT ALL {theirs}) UNION ALL ({theirs} EXCEPT ALL {ours})"
            differing += con.execute(f"SELECT count(*) FROM ({either})").fetchall()[0][0]
    return differing


class Job:
    """One job on a file and on the server, by turns."""

    def __init__(self, bench: Bench, server: Server, name: str, window: Path, *options: object) -> None:
        self.bench, self.server, self.name, self.options = bench, server, name, options
        self.file = Path(shutil.copy(window, bench.folder / "beside_server.duckdb"))
        server.new_database(name)

    def fill(self, prepare: str, tables: dict[str, str]) -> None:
        in_a_child(fill, self.server, self.name, self.file, prepare, tables)

    def time(
        self, title: str, *options: object, repeats: int = 1, is_first: bool = False, compare: bool = True
    ) -> float:
        pairs = []
        for _ in range(repeats):
            drop = "; ".join(f"DROP TABLE IF EXISTS {table}" for table in (*RESULTS, "staging.sqlcoder_runs"))
            with self.server.connect(self.name) as admin:
                if is_first:
                    admin.execute(drop)
                    self.fill(drop, {})
                admin.execute("VACUUM ANALYZE")  # as the server would between two nights
                admin.execute("CHECKPOINT")
            places = (self.file, self.server.url(self.name))
            pairs.append([once([*SQLCODER, "code", where, *self.options, *options]) for where in places])
        on_file, on_server = (middle(list(runs)) for runs in zip(*pairs, strict=True))
        over = (on_server.seconds - on_file.seconds) / self.bench.base.seconds
        differing = in_a_child(count_differing, self.server, self.name, self.file) if compare else ""
        figures = f"{on_file.seconds:.1f} | {on_server.seconds:.1f} | {over:+.2f} | {on_server.gigabytes:.2f}"
        print(f"| {self.name}: {title} | {figures} | {differing} |", flush=True)
        return on_server.seconds

    def first_nights(self) -> None:
        full = self.time("the first night", "--incremental", repeats=self.bench.repeats, is_first=True)
        quiet = self.time("nothing new", "--incremental", repeats=self.bench.repeats, compare=False)
        print(f"| {self.name}: that as a share of the first | | {quiet / full:.2f} | | | |", flush=True)


def plain(bench: Bench, server: Server, window: Path) -> None:
    job = Job(bench, server, "plain", window, "--into", "staging.coded")
    job.fill("CREATE SCHEMA staging", {"postings": "postings", "skills": "skills"})
    job.time("a full run", repeats=bench.repeats, is_first=True)
    job.time("a full run over a result", repeats=bench.repeats)
    job.first_nights()


def nightly(bench: Bench, server: Server, window: Path) -> None:
    config = bench.folder / "nightly.toml"
    config.write_text(re.findall(r"```toml\n(.*?)```", (ROOT / "docs/postgresql.md").read_text(), re.DOTALL)[0])
    job, month = Job(bench, server, "nightly", window, "--config", config), "12 * year_grab_date + month_grab_date"
    prepare = (ROOT / "fixtures/nightly_layout.sql").read_text()
    for table in DATED:
        latest = f"FROM {table} WHERE {month} = (SELECT max({month}) FROM {table})"
        prepare += f"CREATE TABLE {table}_new AS {latest}; DELETE {latest};"
    job.fill(prepare, {table: table for table in (*DATED, *DIMENSIONS)})
    job.first_nights()
    job.fill("; ".join(f"INSERT INTO {table} FROM {table}_new" for table in DATED), {t: f"{t}_new" for t in DATED})
    job.time("a new month")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="plain,nightly")
    given = parser.parse_args()
    given.folder.mkdir(exist_ok=True)
    bench, server = Bench(given.folder, None, given.seed, given.repeats, ""), Server(find_programs())
    try:
        window = bench.window(given.scale)
        for suite in (suite for suite in (plain, nightly) if suite.__name__ in given.only.split(",")):
            bench.baseline("the window", window)
            print("| job | on a file | on the server | more, in baselines | peak GB | rows that differ |")
            suite(bench, server, window)
    finally:
        server.remove()
