"""Run each page's `sh`, `python`, `sql` and `r` examples in order, in a folder that holds the demo warehouse.

A Python example that starts with a file's name, as in `# job.py`, is saved under it.
A `text` block right after an example is its output: each line but `...` must be printed, whatever its numbers.
R's examples are skipped where there is no Rscript.
Then run the example in each command's help.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sqlcoder.cli.flags import ALL_COMMANDS

SQL = """import duckdb, sys, tabulate
found = duckdb.connect('demo.duckdb').execute(sys.argv[1])
print(tabulate.tabulate(found.fetchall(), [column[0] for column in found.description], disable_numparse=True))"""
EXAMPLE = re.compile(r"^```(sh|python|sql|r)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
RUNNERS = {"sh": ["bash", "-euc"], "python": [sys.executable, "-c"], "sql": [sys.executable, "-c", SQL]}
RUNNERS |= {"r": ["Rscript", "-e"]} if shutil.which("Rscript") else {}


def wording(text: str) -> str:
    """Times, ids and last digits depend on the machine."""
    without_ids = re.sub(r"\b[0-9a-f]{8,16}\b", " ", text)
    return " ".join(re.sub(r"[-+\d.,]+", " ", without_ids).split())


def run_page(page: Path, demo: Path) -> int:
    examples = [each for each in EXAMPLE.findall(page.read_text("utf-8")) if each[0] in RUNNERS]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(demo, folder)
        for language, example, shown in examples:
            if saved := re.match(r"# (\w+\.py)\n", example):
                (Path(folder) / saved[1]).write_text(example, "utf-8")
                continue
            ended = subprocess.run([*RUNNERS[language], example], cwd=folder, capture_output=True, text=True)
            if ended.returncode:
                raise SystemExit(f"{page}: this example failed:\n{example}\n{ended.stdout}{ended.stderr}")
            printed = wording(ended.stdout + ended.stderr)
            for line in (line for line in shown.splitlines() if wording(line) not in printed):
                raise SystemExit(f"{page}: this example does not print {line!r}:\n{example}\n{ended.stdout}")
    for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
        if not (page.parent / link).exists():
            raise SystemExit(f"{page}: there is no {link}")
    return len(examples)


with tempfile.TemporaryDirectory() as start, ThreadPoolExecutor(2) as pool:
    subprocess.run(["sqlcoder", "demo", "--scale", "0.1"], cwd=start, check=True, capture_output=True)
    counts = pool.map(lambda name: run_page(Path(name), Path(start) / "demo.duckdb"), sys.argv[1:])
    print(f"{sum(counts)} examples ran")
    for options in ALL_COMMANDS.values():
        subprocess.run(options.example, shell=True, cwd=start, check=True, stdout=subprocess.DEVNULL)
