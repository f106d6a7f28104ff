"""SQLite's files: private to their owner, used by one bot, and copied whole or not at all."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from engine.errors import SetupError

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
_ENDINGS = ("", "-wal", "-shm")  # A database is up to three files.


def create(file: Path) -> None:
    if not file.exists():
        file.parent.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        file.touch(mode=PRIVATE_FILE)  # SQLite gives its side files the same mode.


def make_private(file: Path) -> None:
    """A database that was copied into place has whatever mode the copy got."""
    for ending in _ENDINGS:
        with suppress(FileNotFoundError, PermissionError):
            Path(f"{file}{ending}").chmod(PRIVATE_FILE)


def move_aside(file: Path, to: Path) -> None:
    for ending in _ENDINGS:
        with suppress(FileNotFoundError):
            Path(f"{file}{ending}").rename(f"{to}{ending}")


@contextmanager
def only_bot_on(file: Path | None) -> Iterator[None]:
    """SQLite has no locks through which two bots could share the work. PostgreSQL has no file."""
    if file is None:
        yield
        return
    try:
        held = FileLock(f"{file.resolve()}.lock", mode=PRIVATE_FILE, blocking=False).acquire()
    except Timeout:
        raise SetupError(f"Another clozebot is running on {file}. Stop it first.") from None
    with held:
        yield


@contextmanager
def written_whole(file: Path) -> Iterator[Path]:
    """An empty, private file, which gets its name once it is filled and on the disk."""
    file.parent.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(".partial", f".{file.name}.", file.parent) as folder:
        partial = Path(folder, file.name)
        create(partial)
        yield partial
        with partial.open("ab") as stream:
            os.fsync(stream.fileno())
        partial.replace(file)


def empty_log(file: Path) -> None:
    """What was erased lingers until this is done. If anyone is reading, it is left for later."""
    with closing(sqlite3.connect(file, timeout=0)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def connect_to_read(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)


def snapshot(file: Path, copy: Path) -> None:
    """One moment of a database, whatever is being written to it."""
    with written_whole(copy) as partial, closing(connect_to_read(file)) as connection:
        connection.execute("VACUUM INTO ?", [str(partial.resolve())])
