"""Install the macros with one DuckDB release, call them with another, and compare. Then the other way round.

python .ci/cross_versions.py FOLDER_WITH_ANOTHER_DUCKDB
"""

import itertools
import os
import subprocess
import sys
import tempfile

CALLS = """
import sys, duckdb
con = duckdb.connect(sys.argv[1], read_only=True)
for name, parameters in con.execute(
    "SELECT function_name, parameters FROM duckdb_functions() WHERE schema_name = 'sqlcoder' ORDER BY 1"
).fetchall():
    tables = ", ".join(f"'{each}'" for each in parameters if each in ("postings", "skills"))
    scalars = {"cp_level": "'15-1252.00', 2", "set_jaccard": "[1, 2], [2, 3]"}
    tables += ", crosswalk := 'official'" if "crosswalk" in parameters else ""
    con.execute("CREATE OR REPLACE TEMP TABLE official AS SELECT '2512' AS idesco_level_4")
    call = f"SELECT sqlcoder.{name}({scalars[name]})" if name in scalars else f"FROM sqlcoder.{name}({tables})"
    rows = con.execute(call).fetchall()
    assert rows, name
    print(name, [[round(cell, 6) if isinstance(cell, float) else cell for cell in row] for row in rows])
"""


def python(packages: str, *arguments: str) -> str:
    command, env = [sys.executable, *arguments], os.environ | {"PYTHONPATH": packages}
    return subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout


versions = {each: python(each, "-c", "import duckdb; print(duckdb.__version__)").strip() for each in ("", sys.argv[1])}
if len(set(versions.values())) < 2:
    raise SystemExit(f"these are one release: {versions}")
for installer, caller in itertools.permutations(versions):
    with tempfile.TemporaryDirectory() as folder:
        warehouse = f"{folder}/demo.duckdb"
        python(installer, "-m", "sqlcoder", "demo", warehouse, "--scale", "0.02")
        python(installer, "-m", "sqlcoder", "train", warehouse, "--text", "title", "--model", f"{folder}/model.duckdb")
        python(installer, "-m", "sqlcoder", "install", warehouse, "--model", f"{folder}/model.duckdb")
        expected, found = (python(each, "-c", CALLS, warehouse) for each in (installer, caller))
        python(caller, "-m", "sqlcoder", "code", warehouse, "--method", "modal")  # it must not see the result as edited
    if found != expected or not found:
        raise SystemExit(f"macros installed by {versions[installer]} give other rows in {versions[caller]}")
    print(f"{len(found.splitlines())} macros installed by {versions[installer]} give the same in {versions[caller]}")
