"""Time every feature through each interface, beside the NumPy baseline in the same run.

    python benchmarks/speed.py WORK_FOLDER [--data FOLDER] [--only sizes,window,shapes,star,text] [--repeats 3]

Warehouses are generated in WORK_FOLDER once. --data is a folder with the Naukri and Polish Parquet files.
Three suites run only when they are named: `postgres` and `spark`, which need those programs, and `scale`, which needs
about 10 GB of disk. Run nothing else meanwhile. On a machine whose speed drifts, pass --paired.
"""

import argparse
import re
import shutil
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

from measure import SQLCODER, Measure, median, middle, once, python, sql

HERE = Path(__file__).parent
METHODS = ("modal", "centroid", "knn", "blend")
SIZES = {"1,700 postings": 0.001, "170,000 postings": 0.1, "1.7 million postings": 1}
SHAPES = dict(re.findall(r"-- shape: (\w+)\n(.*?)(?=-- shape:|\Z)", (HERE / "shapes.sql").read_text(), re.DOTALL))
DIFFERING = """
SELECT count(*) FROM (FROM '{0}' WHERE method <> 'given') a FULL JOIN '{1}' b USING (general_id)
WHERE a.cp2021_id_level_5 IS DISTINCT FROM b.cp2021_id_level_5 OR a.method IS DISTINCT FROM b.method
   OR abs(a.confidence - b.confidence) > 1e-6"""
OFFICIAL = (
    "CREATE TEMP TABLE official AS SELECT DISTINCT idesco_level_4 FROM postings WHERE idesco_level_4::INT % 10 > 0"
)
WITHOUT_LAST_MONTH = """
CREATE TABLE last_month AS FROM postings WHERE grab_date >= (SELECT date_trunc('month', max(grab_date)) FROM postings);
DELETE FROM postings WHERE general_id IN (SELECT general_id FROM last_month)"""
TEN_ROWS = """
import pyarrow as pa, time
ids = [str(n) for n in range(10)]
postings = pa.table({"general_id": ids, "idesco_level_5": list("aaaaabbbbb"), "cp2021_id_level_5": ["x", "y", "x", "", ""] * 2})
skills = pa.table({"general_id": ids * 2, "escoskill_level_3": list("12112444452323355666")})
started = time.perf_counter()
sqlcoder.predict_cp5_knn(postings, skills, k=3)
print(time.perf_counter() - started)"""
PYTHON_CALLS = {
    "code, which is blend": "code(con=con)",
    "k-NN": "predict_cp5_knn('postings', 'skills', con=con)",
    "profiles and bernoulli_nb, beta 50": """predict_cp5_centroid(
        sqlcoder.build_cp_profiles('postings', 'skills', con=con), con.sql("FROM postings WHERE cp2021_id_level_5 = ''"),
        'skills', con=con, distance='bernoulli_nb')""",
    "naive Bayes": "classify_esco_to_cpi('postings', 'skills', con=con, crosswalk='official')",
    "crosswalk": "build_esco_cp_crosswalk('postings', con=con)",
}
MONTHLY_CALLS = {
    "code with a model": "sqlcoder.code(con=duckdb.connect({!r}, read_only=True), model={!r})",
    "totals by month": "sqlcoder.totals({!r}, by='month')",
}
MACRO_CALLS = {
    "k-NN": "predict_cp5_knn('postings', 'skills')",
    "centroid": "predict_cp5_centroid('postings', 'skills', distance := 'bernoulli_nb', shrink_beta := 0)",
    "naive Bayes": "classify_esco_to_cpi('postings', 'skills', crosswalk := 'official')",
    "crosswalk": "build_esco_cp_crosswalk('postings')",
}


class Bench:
    def __init__(
        self, folder: Path, data: Path | None, seed: int, repeats: int, match: str, paired: bool = False
    ) -> None:
        self.folder, self.data, self.seed, self.repeats, self.match = folder, data, seed, repeats, match
        self.out, self.reference = folder / "out.parquet", folder / "baseline.parquet"
        self.base: Measure | None = None
        self.paired, self.base_command = paired, []

    def window(self, scale: float, parts: int = 1) -> Path:
        path = self.folder / f"window_{scale * parts:g}_{self.seed}.duckdb"
        if not path.exists():
            shape = ["--scale", scale, "--seed", self.seed, "--parts", parts]
            once([sys.executable, HERE / "make_window.py", path, *shape])
        return path

    def wants(self, name: str) -> bool:
        return bool(re.search(self.match, name))

    def show(self, name: str, found: Measure, ratio: float | None, remark: str = "") -> None:
        figures = f"{found.seconds:.2f} | {f'{ratio:.2f}' if ratio else ''} | {found.gigabytes:.2f}"
        print(f"| {name} | {figures} | {found.cpu_seconds:.0f} | {remark} |")

    def time(self, name: str, command: list, compare: bool = False) -> None:
        self.time_each(name, lambda _: once(command), compare)

    def time_each(self, name: str, measure: Callable[[int], Measure], compare: bool = False) -> None:
        """Medians of the repeats. If they are `paired`, each is followed by a baseline of its own."""
        if not self.wants(name):
            return
        runs, ratios = [], []
        for repeat in range(self.repeats):
            runs.append(measure(repeat))
            if base := once(self.base_command) if self.paired and self.base_command else self.base:
                ratios.append(runs[-1].seconds / base.seconds)
        differing = compare and once(sql(DIFFERING.format(self.out, self.reference))).output.split()[-1]
        remark = f"{differing} rows differ" if compare else ""
        self.show(name, middle(runs), statistics.median(ratios) if ratios else None, remark)

    def baseline(self, title: str, warehouse: Path, *options: object) -> None:
        self.base_command = [sys.executable, HERE / "baseline_knn.py", warehouse, self.reference, *options]
        self.base = median(self.base_command, 1 if self.paired else self.repeats)
        self.show(f"**{title}**: baseline", self.base, 1)

    def script(self, name: str, *arguments: object) -> None:
        """Another of the benchmarks, which prints its own table."""
        print(f"\n{once([sys.executable, HERE / name, *arguments]).output}")

    def code(self, *arguments: object) -> list:
        return [*SQLCODER, "code", *arguments, "--out", self.out]


def features(bench: Bench, title: str, scale: float) -> None:
    """Every way to code, on one size of warehouse."""
    warehouse, official = bench.window(scale), bench.folder / "official.parquet"
    once([*SQLCODER, "install", warehouse])
    once(sql(f"{OFFICIAL}; COPY official TO '{official}'", warehouse, read_only=True))
    bench.baseline(title, warehouse)
    for method in METHODS:
        bench.time(f"code --method {method}", bench.code(warehouse, "--method", method), compare=method == "knn")
    bench.time("crosswalk", [*SQLCODER, "crosswalk", warehouse])
    bench.time("crosswalk --unmapped", [*SQLCODER, "crosswalk", warehouse, "--unmapped", "--official", official])
    for method in ("knn", "blend"):
        bench.time(f"evaluate --method {method}", [*SQLCODER, "evaluate", warehouse, "--method", method])
    opened = f"con = duckdb.connect({str(warehouse)!r}, read_only=True)\ncon.execute({OFFICIAL!r})"
    for name, call in PYTHON_CALLS.items():
        bench.time(f"Python: {name}", python(f"{opened}\nsqlcoder.{call}"))
    for name, call in MACRO_CALLS.items():
        bench.time(f"SQL: {name}", sql(f"{OFFICIAL}; CREATE TEMP TABLE t AS FROM sqlcoder.{call}", warehouse, True))
    if bench.wants(name := "SQL: blend, as a script with fitted weights"):
        (script := bench.folder / "blend.sql").write_text(once([*SQLCODER, "sql", warehouse]).output, "utf-8")
        bench.time(name, sql(script, warehouse, read_only=True))
    monthly(bench, warehouse)


def monthly(bench: Bench, original: Path, title: str = "monthly") -> None:
    """What follows from a saved model: nightly runs, review and publication."""
    warehouse, model = bench.folder / "copy.duckdb", bench.folder / "model.duckdb"
    commands = {
        "train": ["train", "--model", model],
        "code --model": ["code", "--model", model],
        "nothing new": ["code", "--model", model, "--incremental"],
        "code --model --level 3": ["code", "--model", model, "--level", 3, "--into", "with_levels"],
        "explain": ["explain", "--model", model, "--posting", 400_000_037],
        "totals by month": ["totals", "--by", "month"],
        "totals with a report": ["totals", "--by", "quarter", "--level", 3, "--report", bench.folder / "totals.html"],
        "review": ["review", "--out", bench.folder / "sheet.xlsx", "--overwrite"],
        "compare": ["compare", "--before", "coded_postings"],
    }
    jobs = {name: [*SQLCODER, command, warehouse, *rest] for name, (command, *rest) in commands.items()}
    jobs |= {f"Python: {name}": python(call.format(str(warehouse), str(model))) for name, call in MONTHLY_CALLS.items()}
    if not any(bench.wants(f"{title}: {name}") for name in (*jobs, "freeze", "SQL: code", "one new month")):
        return
    shutil.copy(original, warehouse)
    once(jobs["train"])
    once(jobs["code --model"])
    for name, command in jobs.items():
        bench.time(f"{title}: {name}", command)
    bench.time_each(f"{title}: freeze", lambda n: once([*SQLCODER, "freeze", warehouse, "--name", f"run_{n}"]))
    once([*SQLCODER, "install", warehouse, "--model", model])
    call = "CREATE TEMP TABLE t AS FROM sqlcoder.code('postings', 'skills')"
    bench.time(f"{title}: SQL: code", sql(call, warehouse, read_only=True))
    bench.time_each(f"{title}: one new month", lambda _: new_month(original, warehouse, model))


def new_month(original: Path, warehouse: Path, model: Path) -> Measure:
    """An incremental run, after one that lacked the last month."""
    command = [*SQLCODER, "code", shutil.copy(original, warehouse), "--model", model, "--incremental"]
    once(sql(WITHOUT_LAST_MONTH, warehouse))
    once(command)
    once(sql("INSERT INTO postings FROM last_month", warehouse))
    return once(command)


def sizes(bench: Bench) -> None:
    bench.time("--help", [*SQLCODER, "--help"])
    seconds = sorted(float(once(python(TEN_ROWS)).output) for _ in range(5))[2]
    print(f"| ten rows from Python, after import | {seconds:.2f} | | | | |")
    bench.time("demo", [*SQLCODER, "demo", bench.folder / "demo.duckdb"])
    for title, scale in list(SIZES.items())[:-1]:
        features(bench, title, scale)


def window(bench: Bench) -> None:
    features(bench, "1.7 million postings", 1)
    for options in (
        "knn --memory-limit 1500MB",
        "knn --rescue",
        "centroid --distance jsd --shrink-beta 50",
        "centroid --distance balassa_cosine --shrink-beta 50",
    ):
        bench.time(options, bench.code(bench.window(1), "--method", *options.split()), compare="memory" in options)


def shapes(bench: Bench) -> None:
    """k-NN against the baseline on each shape, and then the other methods on the same data."""
    warehouse, copy = bench.window(1), bench.folder / "shape.duckdb"

    def knn(title: str, path: Path, *options: object, sources: list | None = None) -> None:
        bench.baseline(title, path, *options)
        bench.time(f"{title}: knn", bench.code(*(sources or [path]), "--method", "knn", *options), compare=True)
        for method in () if sources or "--k" in options else ("centroid", "blend"):
            bench.time(f"{title}: {method}", bench.code(path, "--method", method, *options))

    if bench.wants("level 4: knn"):
        knn("level 4", warehouse, "--restrictor", "idesco_level_4")
    if bench.wants("k = 50: knn"):
        knn("k = 50", warehouse, "--k", 50)
    if bench.wants("CSV: knn"):
        files = {name: bench.folder / f"{name}.csv" for name in ("postings", "skills")}
        once(sql("".join(f"COPY {name} TO '{path}';" for name, path in files.items()), warehouse, read_only=True))
        knn("CSV", warehouse, sources=[f"--{name}={path}" for name, path in files.items()])
    for name, change in SHAPES.items():
        if bench.wants(f"{name}: knn") and (bench.data or name != "naukri"):
            shutil.copy(bench.window(0.06) if name == "one_group" else warehouse, copy)
            once(sql(f"SET file_search_path = '{bench.data or ''}';\n{change}", copy))
            knn(name, copy)
            if name != "naukri":  # which has no dates
                monthly(bench, copy, f"{name}, monthly")


def star(bench: Bench) -> None:
    """What production has: the star schema with its covariates, titles, and a classification with labels."""
    for title, scale in SIZES.items():
        warehouse = bench.folder / f"star_{scale}_{bench.seed}.duckdb"
        if not warehouse.exists():
            once(sql(HERE / "star.sql", shutil.copy(bench.window(scale), warehouse)))
        bench.baseline(title, bench.window(scale))
        bench.time("star schema: blend with covariates", bench.code(warehouse))
        bench.time("star schema: blend with covariates and titles", bench.code(warehouse, "--text", "title"))


def text(bench: Bench) -> None:
    """The text study, and an index of titles."""
    if bench.data:
        bench.script("text_study.py", bench.data)
        bench.script("index.py", bench.data, "--only", "speed")


def postgres(bench: Bench) -> None:
    for scale in (scale for title, scale in SIZES.items() if bench.wants(title)):
        bench.script("postgres.py", bench.folder, "--scale", scale, "--seed", bench.seed, "--repeats", bench.repeats)


def spark(bench: Bench) -> None:
    for scale in (scale for title, scale in SIZES.items() if bench.wants(title)):
        bench.script("spark.py", bench.folder, "--scale", scale, "--executors", 2)


def scale(bench: Bench) -> None:
    for method in filter(bench.wants, METHODS):
        options = ("--method", method, "--memory-limit", "4GB")
        bench.base = median(bench.code(bench.window(1), *options), bench.repeats)
        bench.time(f"{method}, 17 million postings against 1.7", bench.code(bench.window(1, parts=10), *options))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--only", default="sizes,window,shapes,star,text")
    parser.add_argument("--match", default="", help="time only the rows whose name matches this pattern")
    parser.add_argument("--paired", action="store_true", help="run the baseline again after each run")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    given.folder.mkdir(exist_ok=True)
    sys.stdout.reconfigure(line_buffering=True)
    print("| job | seconds | ratio | peak GB | CPU s | |\n| --- | --- | --- | --- | --- | --- |")
    suites = {suite.__name__: suite for suite in (sizes, window, shapes, star, text, postgres, spark, scale)}
    for chosen in given.only.split(","):
        suites[chosen](Bench(given.folder, given.data, given.seed, given.repeats, given.match, given.paired))
