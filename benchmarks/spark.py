"""Time `sqlcoder.spark` on a local cluster, beside one machine's job on the same Parquet files in the same run.

    python benchmarks/spark.py WORK_FOLDER [--scale 1] [--parts 1] [--executors 2,1] [--jobs blend,knn,train,...]

It needs Java, the extra `spark` and psutil. CPU seconds are the whole machine's, so run nothing else meanwhile.
Only the first job is run again with the other numbers of executors. An executor's memory is that of its Java
process and its Python workers together.
"""

import argparse
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
from measure import SQLCODER, once, sql
from speed import Bench

DIFFERING = """
WITH spark AS (FROM '{0}/*.parquet'), one AS (SELECT * EXCLUDE (run_id, model_id) FROM '{1}')
SELECT (SELECT count(*) FROM (FROM spark EXCEPT ALL FROM one)) + abs((SELECT count(*) FROM spark) - (SELECT count(*) FROM one))"""
JOBS = ("blend", "centroid", "knn", "train", "totals")


class Watch:
    """Seconds, CPU seconds, and the peak memory of an executor and of the driver's Python, within a block."""

    def __enter__(self):
        self.executor = self.driver = 0
        self._stop, self._thread = threading.Event(), threading.Thread(target=self._sample)
        self.seconds, self.cpu_seconds = -time.perf_counter(), -_busy_seconds()
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._thread.join()
        self.seconds += time.perf_counter()
        self.cpu_seconds += _busy_seconds()

    def _sample(self):
        while not self._stop.wait(0.25):
            self.driver = max(self.driver, psutil.Process().memory_info().rss)
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    if process.name() == "java" and "--executor-id" in process.cmdline():
                        family = [process, *process.children(recursive=True)]
                        self.executor = max(self.executor, sum(each.memory_info().rss for each in family))


def _busy_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.system


class Jobs:
    def __init__(self, folder: Path, scale: float, parts: int) -> None:
        self.folder = folder / f"spark_{scale * parts:g}"
        self.sources = {name: self.folder / name for name in ("postings", "skills")}
        self.files = [f"--{name}={path}" for name, path in self.sources.items()] + ["--memory-limit=4GB"]
        if not self.folder.exists():
            self.folder.mkdir()
            copies = (
                f"COPY {name} TO '{path}' (FORMAT parquet, FILE_SIZE_BYTES '32MB');"
                for name, path in self.sources.items()
            )
            once(sql("".join(copies), Bench(folder, None, 7, 1, "").window(scale, parts), read_only=True))
            for method in ("blend", "centroid"):
                once([*SQLCODER, "train", *self.files, "--method", method, "--model", self.model(method)])

    def model(self, method: str) -> Path:
        return self.folder / f"{method}.duckdb"

    def coder(self, job: str) -> dict:
        return {"method": "knn"} if job == "knn" else {"model": self.model(job)}

    def on_one_machine(self, job: str) -> None:
        out, likely = self.folder / f"{job}.parquet", self.folder / "likely.parquet"
        if job == "train":
            once([*SQLCODER, "train", *self.files, "--model", self.model("trained")])
        elif job == "totals":
            once(
                [
                    *SQLCODER,
                    "code",
                    *self.files,
                    "--model",
                    self.model("blend"),
                    "--out",
                    out,
                    "--probabilities",
                    likely,
                ]
            )
            by_month = ["--by", "month", "--level", 3, "--out", self.folder / "by_month.parquet"]
            once([*SQLCODER, "totals", self.files[0], "--coded", out, "--probabilities", likely, *by_month])
        else:
            once(
                [
                    *SQLCODER,
                    "code",
                    *self.files,
                    *(f"--{name}={value}" for name, value in self.coder(job).items()),
                    "--out",
                    out,
                ]
            )

    def on_spark(self, job: str, spark):
        """Returns a function that says how the outcome differs from one machine's."""
        import pyarrow.parquet as pq

        import sqlcoder.spark

        postings, skills = (spark.read.parquet(str(path)) for path in self.sources.values())
        out = self.folder / "from_spark"
        if job == "train":
            training = sqlcoder.spark.train(postings, skills, model=self.model("from_spark"))
            if "sample" in str(training):
                return lambda: "a sample"
            return lambda: (
                f"the same model: {training.model.fingerprint == sqlcoder.load_model(self.model('trained')).fingerprint}"
            )
        if job == "totals":
            coded, likely = sqlcoder.spark.code(postings, skills, model=self.model("blend"), probabilities=True)
            table = sqlcoder.spark.totals(coded, likely, postings=postings, by="month", level=3).table
            return lambda: f"the same table: {table.equals(pq.read_table(self.folder / 'by_month.parquet'))}"
        sqlcoder.spark.code(postings, skills, **self.coder(job)).write.parquet(str(out), mode="overwrite")
        return lambda: (
            f"{once(sql(DIFFERING.format(out, self.folder / f'{job}.parquet'))).output.split()[-1]} rows differ"
        )


def start(n_executors: int):
    from pyspark.sql import SparkSession

    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    settings = {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false", "spark.log.level": "ERROR"}
    spark = SparkSession.builder.master(f"local-cluster[{n_executors},1,1024]").config(map=settings).getOrCreate()
    spark.range(n_executors).count()
    return spark


def main(given: argparse.Namespace) -> None:
    jobs, alone = Jobs(given.folder, given.scale, given.parts), {}
    print(
        "| job | executors | seconds | CPU s | against one machine | executor GB | driver GB | |\n" + "| --- " * 8 + "|"
    )
    for job in dict.fromkeys(given.jobs):
        with Watch() as alone[job]:
            jobs.on_one_machine(job)
        print(f"| {job} | one machine | {alone[job].seconds:.0f} | {alone[job].cpu_seconds:.0f} | | | | |")
    for n_executors in given.executors:
        with Watch() as used:
            spark = start(n_executors)
        print(f"| starting Spark | {n_executors} | {used.seconds:.0f} | {used.cpu_seconds:.0f} | | | | |")
        for job in given.jobs if n_executors == given.executors[0] else dict.fromkeys(given.jobs[:1]):
            with Watch() as used:
                outcome = jobs.on_spark(job, spark)
            figures = f"{used.seconds:.0f} | {used.cpu_seconds:.0f} | {used.cpu_seconds / alone[job].cpu_seconds:.2f}"
            print(
                f"| {job} | {n_executors} | {figures} | {used.executor / 1e9:.2f} | {used.driver / 1e9:.2f} | {outcome()} |"
            )
            spark.catalog.clearCache()
        spark.stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--parts", type=int, default=1, help="10 is ten times the window")
    parser.add_argument("--executors", type=lambda text: list(map(int, text.split(","))), default=[2, 1])
    parser.add_argument(
        "--jobs", type=lambda text: text.split(","), default=JOBS, help="one that is named twice runs twice"
    )
    sys.stdout.reconfigure(line_buffering=True)
    main(parser.parse_args())
