"""One run at a time. The lock belongs to a connection, so it goes when its process does."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from ..errors import BusyError, SqlcoderError
from .connecting import Address, Connection, Link

LOCK_CLASS = zlib.crc32(b"sqlcoder") >> 1
BEAT = 0.5  # seconds


@contextmanager
def locked(address: Address, name: str) -> Iterator[None]:
    """A thread keeps the connection from idling, and takes the lock again if it drops.

    No result relies on it: publishing checks that the tables are as they were read.
    """
    take = f"SELECT pg_try_advisory_lock({LOCK_CLASS}, {zlib.crc32(name.encode()) >> 1 | 1}) AS is_taken"

    def hold(connection: Connection) -> bool:
        return connection.execute(take).fetchall()[0]["is_taken"]

    def beat() -> None:
        while not ended.wait(BEAT):
            with suppress(SqlcoderError):
                link.attempt(hold, "keep the lock", waits=())
        with suppress(SqlcoderError):  # now, and not when the server notices that the connection has closed
            link.attempt(lambda connection: connection.execute("SELECT pg_advisory_unlock_all()"), "unlock", waits=())
        link.close()

    link, ended = Link(address), threading.Event()
    if not link.attempt(hold, "take the lock"):
        with closing(link):
            raise BusyError(f'another run is writing "{name}". This one did nothing.')
    keeper = threading.Thread(target=beat, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        ended.set()
        keeper.join(timeout=2)
