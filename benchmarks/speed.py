"""Time every feature through the command line, Python and SQL, beside the NumPy baseline in the same run.

    python benchmarks/speed.py WORK_FOLDER [--data FOLDER] [--only sizes,window,shapes,star,text,scale] [--repeats 3]

Warehouses are generated in WORK_FOLDER once. --data is a folder with the Naukri and Polish Parquet files.
`scale` needs about 10 GB of disk, and runs only when it is named. Run nothing else meanwhile.
"""

import argparse
import re
import shutil
import sys
from pathlib import Path

from measure import SQLCODER, Measure, median, once, python, sql

HERE = Path(__file__).parent
METHODS = ("modal", "centroid", "knn", "blend")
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
MACRO_CALLS = {
    "k-NN": "predict_cp5_knn('postings', 'skills')",
    "centroid": "predict_cp5_centroid('postings', 'skills', distance := 'bernoulli_nb', shrink_beta := 0)",
    "naive Bayes": "classify_esco_to_cpi('postings', 'skills', crosswalk := 'official')",
    "crosswalk": "build_esco_cp_crosswalk('postings')",
}


class Bench:
    def __init__(self, folder: Path, data: Path | None, seed: int, repeats: int, match: str) -> None:
        self.folder, self.data, self.seed, self.repeats, self.match = folder, data, seed, repeats, match
        self.out, self.reference = folder / "out.parquet", folder / "baseline.parquet"
        self.base: Measure | None = None

    def window(self, scale: float, parts: int = 1) -> Path:
        path = self.folder / f"window_{scale * parts}_{self.seed}.duckdb"
        if not path.exists():
            shape = ["--scale", scale, "--seed", self.seed, "--parts", parts]
            once([sys.executable, HERE / "make_window.py", path, *shape])
        return path

    def wants(self, name: str) -> bool:
        return bool(re.search(self.match, name))

    def show(self, name: str, found: Measure, remark: str = "") -> None:
        ratio = f"{found.seconds / self.base.seconds:.2f}" if self.base else ""
        print(
            f"| {name} | {found.seconds:.2f} | {ratio} | {found.gigabytes:.2f} | {found.cpu_seconds:.0f} | {remark} |"
        )

    def time(self, name: str, command: list, compare: bool = False) -> None:
        if self.wants(name):
            found = median(command, self.repeats)
            differing = compare and once(sql(DIFFERING.format(self.out, self.reference))).output.split()[-1]
            self.show(name, found, f"{differing} rows differ" if compare else "")

    def baseline(self, title: str, warehouse: Path, *options: object) -> None:
        command = [sys.executable, HERE / "baseline_knn.py", warehouse, self.reference, *options]
        self.base = median(command, self.repeats)
        self.show(f"**{title}**: baseline", self.base)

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
    bench.time("evaluate --method knn", [*SQLCODER, "evaluate", warehouse, "--method", "knn"])
    opened = f"con = duckdb.connect({str(warehouse)!r}, read_only=True)\ncon.execute({OFFICIAL!r})"
    for name, call in PYTHON_CALLS.items():
        bench.time(f"Python: {name}", python(f"{opened}\nsqlcoder.{call}"))
    for name, call in MACRO_CALLS.items():
        bench.time(f"SQL: {name}", sql(f"{OFFICIAL}; CREATE TEMP TABLE t AS FROM sqlcoder.{call}", warehouse, True))
    if bench.wants(name := "SQL: blend, as a script with fitted weights"):
        (script := bench.folder / "blend.sql").write_text(once([*SQLCODER, "sql", warehouse]).output, "utf-8")
        bench.time(name, sql(script, warehouse, read_only=True))
    if bench.wants("monthly"):
        monthly(bench, warehouse)


def monthly(bench: Bench, original: Path) -> None:
    warehouse, model = shutil.copy(original, bench.folder / "copy.duckdb"), bench.folder / "model.duckdb"
    for arguments in (
        ["train", "--model", model],
        ["code", "--model", model],
        ["code", "--model", model, "--incremental"],
        ["explain", "--model", model, "--posting", 400_000_037],
        ["totals", "--by", "month"],
        ["review", "--out", bench.folder / "sheet.xlsx"],
        ["compare", "--before", "coded_postings"],
    ):
        name = " ".join(part for part in arguments if isinstance(part, str))
        bench.time(f"monthly: {name}", [*SQLCODER, arguments[0], warehouse, *arguments[1:]])
    if bench.wants(name := "monthly: one new month"):
        bench.show(
            name,
            sorted(
                (new_month(original, warehouse, model) for _ in range(bench.repeats)), key=lambda each: each.seconds
            )[bench.repeats // 2],
        )
    once([*SQLCODER, "install", warehouse, "--model", model])
    call = "CREATE TEMP TABLE t AS FROM sqlcoder.code('postings', 'skills')"
    bench.time("monthly: SQL: code", sql(call, warehouse, read_only=True))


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
    features(bench, "1,700 postings", 0.001)
    features(bench, "170,000 postings", 0.1)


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


def star(bench: Bench) -> None:
    """What production has: the star schema with its covariates, titles, and a classification with labels."""
    warehouse = bench.folder / f"star_{bench.seed}.duckdb"
    if not warehouse.exists():
        once(sql(HERE / "star.sql", shutil.copy(bench.window(1), warehouse)))
    bench.baseline("the window", bench.window(1))
    bench.time("star schema: blend with covariates", bench.code(warehouse))
    bench.time("star schema: blend with covariates and titles", bench.code(warehouse, "--text", "title"))


def text(bench: Bench) -> None:
    if bench.data:
        print(once([sys.executable, HERE / "text_study.py", bench.data]).output)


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
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    given.folder.mkdir(exist_ok=True)
    sys.stdout.reconfigure(line_buffering=True)
    print("| job | seconds | ratio | peak GB | CPU s | |\n| --- | --- | --- | --- | --- | --- |")
    suites = {suite.__name__: suite for suite in (sizes, window, shapes, star, text, scale)}
    for chosen in given.only.split(","):
        suites[chosen](Bench(given.folder, given.data, given.seed, given.repeats, given.match))
