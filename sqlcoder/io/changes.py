"""Changes to a warehouse's tables, which appear all together or not at all."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ..engine.runner import Runner
from ..engine.templates import Sql, identifier
from .catalogue import find_table, name_parts
from .tables import OURS, mark_table, replace_result, write_table
lazy from ..postgres.publishing import ServerChanges


class Changes:
    """In DuckDB. Each name has passed `check_writable`. `like` has the source of each column that is a copy."""

    def __init__(self, run: Runner) -> None:
        self.run = run

    def create(self, name: str, select: str, mark: str, like: Mapping[str, Sql] | None = None) -> None:
        write_table(self.run, self._quoted(name), select, mark)

    def append(self, name: str, select: str, mark: str) -> None:
        """To a table that is made if it is not there."""
        if find_table(self.run, name):
            self.run.execute(f"INSERT INTO {self._quoted(name)} BY NAME\n{select}", "publish")
        else:
            self.create(name, select, mark)

    def replace(self, name: str, select: str, like: Mapping[str, Sql] | None = None, is_keyed: bool = False) -> None:
        """A result, whose first column is the id. It `is_keyed` if it has one row for each."""
        replace_result(self.run, self._quoted(name), select)

    def clear(self, name: str) -> None:
        self.run.execute(f"DROP TABLE IF EXISTS {self._quoted(name)}", "publish")

    def accept(self, name: str) -> None:
        """Take an edited result as our own again."""
        mark_table(self.run, self._quoted(name), OURS, with_checksum=True)

    def _quoted(self, name: str) -> Sql:
        found = find_table(self.run, name)
        return identifier(*(found["place"] if found else name_parts(name)))


@contextmanager
def changing(run: Runner) -> Iterator[Changes]:
    if run.server is None:
        with run.transaction():
            yield Changes(run)
        return
    changes = ServerChanges(run.server)
    yield changes
    changes.commit()
