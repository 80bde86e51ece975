"""Change one token of the SQL at a time, in a copy of the project, and count the changes that a test catches.

A change is tried on the tests that render its step: the fixtures first, and then the others from the quickest up.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CHANGES = {"/": "*", "-": "+", ">=": "<", "DESC": "ASC", "ln": "sqrt"}
# Comments, strings and Jinja are matched first, so that nothing in them is changed.
TOKEN = re.compile(r"""--.*|'[^']*'|"[^"]*"|(?s:\{[{%#].*?[}%#]\})|//|\de-\d|(/|-|>=|\bDESC\b|\bln(?=\())""")
COPIED = ("sqlcoder", "sql", "macros", "tests", "fixtures", "docs", "tools", "pyproject.toml")
FIXTURE_TESTS = "tests/test_steps.py"


@dataclass(frozen=True)
class Mutant:
    file: str
    text: str
    start: int
    token: str

    def changed(self) -> str:
        return self.text[: self.start] + CHANGES[self.token] + self.text[self.start + len(self.token) :]

    def __str__(self) -> str:
        line, column = self.text.count("\n", 0, self.start) + 1, self.start - self.text.rfind("\n", 0, self.start)
        return f"{self.file}:{line}:{column} {self.token} to {CHANGES[self.token]}"


def read_sql(project: Path) -> dict[str, str]:
    paths = sorted([*project.glob("sql/**/*.sql"), *project.glob("macros/*.sql")])
    return {path.relative_to(project).as_posix(): path.read_text("utf-8") for path in paths}


def affected_steps(mutant: Mutant, files: dict[str, str]) -> set[str]:
    """The step itself, or all that call the macro, directly or through others."""
    if mutant.file.startswith("sql/"):
        return {mutant.file}
    bodies = dict(re.findall(r"(?s)CREATE MACRO (\w+)(.*?);\n", "".join(files.values())))
    names = set(re.findall(r"CREATE MACRO (\w+)", mutant.text[: mutant.start])[-1:])
    while callers := {name for name, body in bodies.items() if names & set(re.findall(r"\w+", body))} - names:
        names |= callers
    return {file for file, text in files.items() if names & set(re.findall(r"\w+", text))}


def passes(project: Path, arguments: list[str], seconds: float | None = None, **variables: str) -> bool:
    paths = os.pathsep.join([str(project), str(Path(__file__).parent)])
    command = [sys.executable, "-m", "pytest", "-x", "-q", "-m", "", "-p", "no:cacheprovider", *arguments]
    try:
        done = subprocess.run(
            command,
            cwd=project,
            env=os.environ | {"PYTHONPATH": paths} | variables,
            capture_output=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        return False
    if done.returncode > 1:
        sys.exit(f"pytest could not run:\n{done.stdout.decode()}{done.stderr.decode()}")
    return done.returncode == 0


def list_tests(project: Path, folder: Path, arguments: list[str]) -> list[dict]:
    if not passes(project, ["-p", "steps_used", *arguments], STEPS_USED=str(folder / "used")):
        sys.exit("The tests fail with nothing changed.")
    return [json.loads(line) for path in folder.glob("used.*") for line in path.read_text().splitlines()]


def is_caught(mutant: Mutant, steps: set[str], tests: list[dict], original: Path) -> bool:
    names = {name for step in steps for name in (step.removeprefix("sql/"), Path(step).stem)}
    is_macro = mutant.file.startswith("macros/")
    own = [test for test in tests if names & set(test["steps"]) or (is_macro and "test_macro[" in test["id"])]
    fixtures = [test for test in own if test["id"].startswith(FIXTURE_TESTS)]
    others = sorted((test for test in own if test not in fixtures), key=lambda test: test["seconds"])
    with tempfile.TemporaryDirectory() as folder:
        project = Path(shutil.copytree(original, Path(folder) / "project"))
        (project / mutant.file).write_text(mutant.changed(), "utf-8")
        for batch in filter(None, [fixtures, others[:15], others[15:]]):
            patience = 120 + 10 * sum(test["seconds"] for test in batch)  # a change may loop for ever
            if not passes(project, sorted(test["id"] for test in batch), patience):
                return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=100, help="how many changes to draw (default: 100)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="(default: a fresh one)")
    parser.add_argument("--only", default="", help="a pattern for the files, such as sql/evaluation")
    parser.add_argument("--fixtures", action="store_true", help="run only the fixtures, which is quick")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--project", type=Path, default=Path(__file__).parents[1], help="another checkout")
    given = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder) / "project"
        shutil.copytree(
            given.project,
            project,
            ignore=lambda at, names: set(names) - set(COPIED) if at == str(given.project) else [],
        )
        files = read_sql(project)
        mutants = [
            Mutant(file, text, found.start(), found[1])
            for file, text in files.items()
            for found in TOKEN.finditer(text)
            if found[1] and re.search(given.only, file)
        ]
        sample = random.Random(given.seed).sample(mutants, min(given.sample, len(mutants)))
        print(f"Trying {len(sample)} of {len(mutants)} changes, with seed {given.seed}.", flush=True)
        tests = list_tests(project, Path(folder), [FIXTURE_TESTS] if given.fixtures else ["-n", str(given.jobs)])

        def try_out(mutant: Mutant) -> bool:
            caught = is_caught(mutant, affected_steps(mutant, files), tests, project)
            print("caught" if caught else "MISSED", mutant, flush=True)
            return caught

        with ThreadPoolExecutor(given.jobs) as pool:
            n_caught = sum(pool.map(try_out, sample))
    print(f"Caught {n_caught} of {len(sample)}: {n_caught / len(sample):.0%}.")


if __name__ == "__main__":
    main()
