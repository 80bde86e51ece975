"""A bare client of an older DuckDB calls the installed macros and runs the printed scripts. Its rows must be ours.

python .ci/older_client.py ITS_PYTHON FOLDER_WITH_ITS_DUCKDB
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb

import sqlcoder

CALLS = """
import sys, duckdb
print(duckdb.__version__)

def show(name, rows):
    assert rows, name
    print(name, [[round(cell, 6) if isinstance(cell, float) else cell for cell in row] for row in rows])

for script in sys.argv[2:]:
    with duckdb.connect(sys.argv[1], read_only=True) as con:
        show(script, con.execute(open(script, encoding="utf-8").read()).fetchall())
        (disabled,) = con.execute("SELECT current_setting('disabled_optimizers')").fetchone()
        assert ("join_filter_pushdown" in disabled) == (duckdb.__version__ == "1.5.1"), script
con = duckdb.connect(sys.argv[1], read_only=True)
for name, parameters in con.execute(
    "SELECT function_name, parameters FROM duckdb_functions() WHERE schema_name = 'sqlcoder' ORDER BY 1"
).fetchall():
    tables = ", ".join(f"'{each}'" for each in parameters if each in ("postings", "skills"))
    scalars = {"cp_level": "'15-1252.00', 2", "set_jaccard": "[1, 2], [2, 3]"}
    tables += ", crosswalk := 'official'" if "crosswalk" in parameters else ""
    con.execute("CREATE OR REPLACE TEMP TABLE official AS SELECT '2512' AS idesco_level_4")
    call = f"SELECT sqlcoder.{name}({scalars[name]})" if name in scalars else f"FROM sqlcoder.{name}({tables})"
    show(name, con.execute(call).fetchall())
"""
INDEX = "CREATE TABLE titles AS SELECT DISTINCT cp2021_id_level_5 AS code, title FROM postings WHERE code <> ''"


def answers(python: str, packages: str, *arguments: Path) -> list[str]:
    env = os.environ | {"PYTHONPATH": packages}
    ended = subprocess.run([python, "-c", CALLS, *arguments], env=env, check=True, stdout=subprocess.PIPE, text=True)
    return ended.stdout.splitlines()


with tempfile.TemporaryDirectory() as folder:
    warehouse, scripts = Path(folder, "demo.duckdb"), []
    sqlcoder.demo(warehouse, scale=0.02)
    with duckdb.connect(warehouse) as con:
        con.execute(INDEX)
    of_blend = {"text": "title", "index": "titles"}
    sqlcoder.install(warehouse, model=sqlcoder.train(warehouse, **of_blend).model)
    for method, options in (("knn", {}), ("centroid", {}), ("blend", of_blend)):
        for plain in (False, True):
            scripts.append(Path(folder, f"{method}_{plain}.sql"))
            scripts[-1].write_text(sqlcoder.sql(warehouse, method=method, plain=plain, **options), "utf-8")
    ours, *expected = answers(sys.executable, "", warehouse, *scripts)
    theirs, *found = answers(*sys.argv[1:], warehouse, *scripts)
if ours == theirs:
    raise SystemExit(f"both are DuckDB {ours}")
if differing := [line.split()[0] for line, other in zip(expected, found, strict=True) if line != other]:
    raise SystemExit(f"DuckDB {theirs} gives other rows than {ours} for {', '.join(differing)}")
print(f"{len(found)} macros and scripts give the same rows in DuckDB {theirs} as in {ours}")
