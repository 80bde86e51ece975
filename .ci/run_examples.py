"""Run each page's `sh`, `python` and `sql` examples in order, in a folder that holds the demo warehouse.

A Python example that starts with a file's name, as in `# job.py`, is saved under it.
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

SQL = "import duckdb, sys; duckdb.connect('demo.duckdb').execute(sys.argv[1]).fetchall()"
RUNNERS = {"sh": ["bash", "-euc"], "python": [sys.executable, "-c"], "sql": [sys.executable, "-c", SQL]}


def run_page(page: Path, demo: Path) -> int:
    examples = re.findall(r"^```(sh|python|sql)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(demo, folder)
        for language, example in examples:
            if saved := re.match(r"# (\w+\.py)\n", example):
                (Path(folder) / saved[1]).write_text(example, "utf-8")
                continue
            ended = subprocess.run([*RUNNERS[language], example], cwd=folder, capture_output=True, text=True)
            if ended.returncode:
                raise SystemExit(f"{page}: this example failed:\n{example}\n{ended.stdout}{ended.stderr}")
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
