"""Private folders that do not outlive a killed job by more than one run, and atomic file replacement."""

import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

lazy from filelock import FileLock

from ..errors import InputError

FilePath = str | os.PathLike[str]

_PREFIX = ".sqlcoder-scratch-"


@contextmanager
def private_folder(parent: Path | None = None) -> Iterator[Path]:
    """A folder that only this user can read. Its lock tells other jobs that it is in use."""
    parent = parent or Path(tempfile.gettempdir())
    sweep(parent)
    while True:
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
        with suppress(FileNotFoundError):
            lock = FileLock(folder / "lock")
            lock.acquire()
            if (folder / "lock").exists():  # or else another job swept it before it was locked
                break
    try:
        yield folder
    finally:
        lock.release()
        shutil.rmtree(folder, ignore_errors=True)


def sweep(parent: Path) -> None:
    """Remove the folders of jobs that died."""
    for folder in parent.glob(_PREFIX + "*"):
        with suppress(OSError):  # in use, or another user's
            if not folder.is_symlink():
                with FileLock(folder / "lock", timeout=0):
                    shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def replacing(path: Path, content: str = "") -> Iterator[Path]:
    """Yield a path to write to. When the block ends well, that file takes the place of `path`."""
    path = path.resolve()
    with private_folder(path.parent) as folder:
        draft = folder / f"draft{path.suffix}"
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        second = int(time.time()) - 1
        os.utime(draft, ns=(_stamp(second, draft.stat().st_size, content),) * 2)
        draft.replace(path)


def _stamp(second: int, size: int, content: str) -> int:
    """A time in that second, whose microseconds are a checksum. A text file has no other room for a mark."""
    return second * 10**9 + (zlib.crc32(f"{second} {size}{content}".encode()) % 999_999 + 1) * 1000


def is_untouched(path: Path, content: str) -> bool:
    """Whether `replacing` wrote this file with such content, and nothing has saved it since."""
    found = path.stat()
    return found.st_mtime_ns == _stamp(found.st_mtime_ns // 10**9, found.st_size, content)


def is_open_database(path: Path) -> bool:
    """Whether this process has the file open as a database. Opening and closing it again would drop that lock."""
    for handle in map(int, os.listdir("/dev/fd") if os.path.isdir("/dev/fd") else []):  # Windows keeps its locks
        with suppress(OSError):
            if os.path.samestat(os.fstat(handle), path.stat()) and os.pread(handle, 12, 0)[8:] == b"DUCK":
                return True
    return False


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    if is_open_database(path):
        return True
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def check_destination(destination: FilePath, is_ours: Callable[[Path], bool], overwrite: bool) -> Path:
    """Refuse early a path that cannot be written, or that holds a file which we did not make."""
    path = Path(destination).expanduser()
    folder = path.resolve().parent
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f'cannot write "{path}": its folder does not exist or is read-only.')
    if path.exists() and not path.is_file():
        raise InputError(f'cannot write "{path}": it is not a file.')
    if is_open_database(path):
        raise InputError(f'cannot write "{path}": it is a database that is open in this process. Close it first.')
    if path.exists() and not overwrite and not is_ours(path):
        raise not_ours(path)
    return path


def not_ours(path: Path) -> InputError:
    whose = "this command did not make it, or it has been changed since"
    return InputError(f'"{path}" exists, and {whose}. Choose another name, or pass --overwrite.')
