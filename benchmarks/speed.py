"""Time every feature through the command line, Python and SQL, beside the NumPy baseline in the same run.

    python benchmarks/speed.py WORK_FOLDER [--data FOLDER] [--only sizes,window,shapes,scale,text] [--repeats 3]

Warehouses are generated in WORK_FOLDER once. --data is a folder with the Naukri and Polish Parquet files.
`scale` needs about 10 GB of disk, and runs only when it is named. Run nothing else meanwhile.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
from measure import SQLCODER, Measure, median, once, python

import sqlcoder

HERE = Path(__file__).parent
METHODS = ("modal", "centroid", "knn", "blend")
DIFFERING = """
SELECT count(*) FROM (FROM '{0}' WHERE method <> 'given') a FULL JOIN '{1}' b USING (general_id)
WHERE a.cp2021_id_level_5 IS DISTINCT FROM b.cp2021_id_level_5 OR a.method IS DISTINCT FROM b.method
   OR abs(a.confidence - b.confidence) > 1e-6"""
NAUKRI = """
CREATE TABLE postings AS SELECT id AS general_id, functional_area AS idesco_level_5, industry AS idsector,
    if(fold = 0, '', role) AS cp2021_id_level_5 FROM '{0}/naukri_postings.parquet';
CREATE TABLE skills AS SELECT id AS general_id, skill AS escoskill_level_3 FROM '{0}/naukri_skills.parquet'"""
TEN_ROWS = """
import pyarrow as pa, time
ids = [str(n) for n in range(10)]
postings = pa.table({"general_id": ids, "idesco_level_5": list("aaaaabbbbb"), "cp2021_id_level_5": ["x", "y", "x", "", ""] * 2})
skills = pa.table({"general_id": ids * 2, "escoskill_level_3": list("12112444452323355666")})
started = time.perf_counter()
sqlcoder.predict_cp5_knn(postings, skills, k=3)
print(time.perf_counter() - started)"""


class Bench:
    def __init__(self, folder: Path, seed: int, repeats: int, match: str) -> None:
        self.folder, self.seed, self.repeats, self.match = folder, seed, repeats, match
        self.out, self.reference = folder / "out.parquet", folder / "baseline.parquet"
        self.base = Measure(float("nan"), 0)

    def window(self, scale: float, parts: int = 1) -> Path:
        path = self.folder / f"window_{scale * parts}_{self.seed}.duckdb"
        if not path.exists():
            once(
                [sys.executable, HERE / "make_window.py", path, "--scale", scale, "--seed", self.seed, "--parts", parts]
            )
            sqlcoder.install(path)
        return path

    def time(self, name: str, command: list, compare: bool = False) -> None:
        if not re.search(self.match, name):
            return
        found = median(command, self.repeats)
        differing = (
            f"{duckdb.sql(DIFFERING.format(self.out, self.reference)).fetchall()[0][0]} rows differ" if compare else ""
        )
        print(
            f"| {name} | {found.seconds:.2f} | {found.seconds / self.base.seconds:.2f} | {found.gigabytes:.2f} | {found.cpu_seconds:.0f} | {differing} |"
        )

    def baseline(self, title: str, warehouse: Path, *options: object) -> None:
        self.base = median(
            [sys.executable, HERE / "baseline_knn.py", warehouse, self.reference, *options], self.repeats
        )
        print(
            f"| **{title}**: baseline | {self.base.seconds:.2f} | 1 | {self.base.gigabytes:.2f} | {self.base.cpu_seconds:.0f} | |"
        )

    def code(self, warehouse: Path | None, *options: object) -> list:
        return [*SQLCODER, "code", *filter(None, [warehouse]), "--out", self.out, *options]

    def features(self, warehouse: Path) -> None:
        opened = f"con = duckdb.connect({str(warehouse)!r}, read_only=True)\n"
        official = "(SELECT DISTINCT idesco_level_4 FROM postings WHERE idesco_level_4::INT % 10 > 0)"
        opened += f"con.execute('CREATE TEMP TABLE official AS {official}')\n"
        for method in METHODS:
            self.time(f"code --method {method}", self.code(warehouse, "--method", method), compare=method == "knn")
        self.time("crosswalk", [*SQLCODER, "crosswalk", warehouse])
        profiles = "sqlcoder.build_cp_profiles('postings', 'skills', con=con), con.sql(\"FROM postings WHERE cp2021_id_level_5 = ''\")"
        for name, call in {
            "k-NN": "predict_cp5_knn('postings', 'skills', con=con)",
            "profiles and bernoulli_nb, beta 50": f"predict_cp5_centroid({profiles}, 'skills', con=con, distance='bernoulli_nb')",
            "naive Bayes": "classify_esco_to_cpi('postings', 'skills', con=con, crosswalk='official')",
            "crosswalk": "build_esco_cp_crosswalk('postings', con=con)",
        }.items():
            self.time(f"Python: {name}", python(f"{opened}sqlcoder.{call}"))
        for name, call in {
            "k-NN": "predict_cp5_knn('postings', 'skills')",
            "centroid": "predict_cp5_centroid('postings', 'skills', distance := 'bernoulli_nb', shrink_beta := 0)",
            "naive Bayes": "classify_esco_to_cpi('postings', 'skills', crosswalk := 'official')",
            "crosswalk": "build_esco_cp_crosswalk('postings')",
        }.items():
            self.time(f"SQL: {name}", python(f'{opened}con.execute("CREATE TEMP TABLE t AS FROM sqlcoder.{call}")'))


def sizes(bench: Bench, _: Path | None) -> None:
    bench.time("--help", [*SQLCODER, "--help"])
    seconds = sorted(float(once(python(TEN_ROWS)).output) for _ in range(5))[2]
    print(f"| ten rows from Python, after import | {seconds:.2f} | | | | |")
    for title, scale in (("1,700 postings", 0.001), ("170,000 postings", 0.1)):
        bench.baseline(title, bench.window(scale))
        bench.features(bench.window(scale))


def window(bench: Bench, _: Path | None) -> None:
    warehouse, model, copy = bench.window(1), bench.folder / "model.duckdb", bench.folder / "copy.duckdb"
    bench.baseline("1.7 million postings", warehouse)
    bench.features(warehouse)
    bench.time(
        "knn --memory-limit 1500MB", bench.code(warehouse, "--method", "knn", "--memory-limit", "1500MB"), compare=True
    )
    bench.time("knn --rescue", bench.code(warehouse, "--method", "knn", "--rescue"))
    for distance in ("jsd", "balassa_cosine"):
        bench.time(
            f"centroid, {distance}, beta 50",
            bench.code(warehouse, "--method", "centroid", "--distance", distance, "--shrink-beta", 50),
        )
    bench.time("evaluate knn, six months", [*SQLCODER, "evaluate", warehouse, "--method", "knn"])
    bench.time("saved: train", [*SQLCODER, "train", warehouse, "--model", model])
    bench.time(
        "saved: code --model, into the warehouse", [*SQLCODER, "code", shutil.copy(warehouse, copy), "--model", model]
    )
    bench.time("saved: --incremental, nothing new", [*SQLCODER, "code", copy, "--model", model, "--incremental"])
    bench.time("saved: totals --by month", [*SQLCODER, "totals", copy, "--by", "month"])
    bench.time("saved: explain", [*SQLCODER, "explain", copy, "--model", model, "--posting", 400_000_037])


def shapes(bench: Bench, data: Path | None) -> None:
    warehouse, copy = bench.window(0.5), bench.folder / "shape.duckdb"

    def knn(title: str, path: Path, *options: object) -> None:
        if re.search(bench.match, f"knn, {title}"):
            bench.baseline(title, path, *options)
            bench.time(f"knn, {title}", bench.code(path, "--method", "knn", *options), compare=True)

    knn("level 4", warehouse, "--restrictor", "idesco_level_4")
    knn("k = 50", warehouse, "--k", 50)
    files = {name: bench.folder / f"{name}.csv" for name in ("postings", "skills")}
    with duckdb.connect(warehouse, read_only=True) as con:
        for name, path in files.items():
            con.table(name).write_csv(str(path))
    bench.baseline("CSV", warehouse)
    bench.time(
        "knn, CSV",
        bench.code(None, "--method", "knn", "--postings", files["postings"], "--skills", files["skills"]),
        True,
    )
    for name, change in re.findall(r"-- shape: (\w+)\n(.*?;)", (HERE / "shapes.sql").read_text(), re.DOTALL):
        with duckdb.connect(shutil.copy(bench.window(0.06) if name == "one_group" else warehouse, copy)) as con:
            con.execute(change)
        knn(name, copy)
    if data:
        copy.unlink()
        with duckdb.connect(copy) as con:
            con.execute(NAUKRI.format(data))
        knn("Naukri", copy)


def scale(bench: Bench, _: Path | None) -> None:
    for method in METHODS:
        if re.search(bench.match, method):
            options = ("--method", method, "--memory-limit", "4GB")
            bench.base = median(bench.code(bench.window(1), *options), bench.repeats)
            bench.time(f"{method}, 17 million postings against 1.7", bench.code(bench.window(1, parts=10), *options))


def text(_: Bench, data: Path | None) -> None:
    if data:
        subprocess.run([sys.executable, HERE / "text_study.py", data], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--only", default="sizes,window,shapes,text")
    parser.add_argument("--match", default="", help="time only the rows whose name matches this pattern")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    given.folder.mkdir(exist_ok=True)
    sys.stdout.reconfigure(line_buffering=True)
    print("| job | seconds | ratio | peak GB | CPU s | |\n| --- | --- | --- | --- | --- | --- |")
    suites = {suite.__name__: suite for suite in (sizes, window, shapes, scale, text)}
    for chosen in given.only.split(","):
        suites[chosen](Bench(given.folder, given.seed, given.repeats, given.match), given.data)
