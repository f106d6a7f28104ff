"""A SQLite connection that goes to its thread only for what may wait on a lock or the disk.

aiosqlite goes there four times for each statement. On a busy machine each trip waits for a core,
and takes far longer than the statement. With write-ahead logging a read never waits for a lock,
and a write has its lock from BEGIN IMMEDIATE.
"""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any

import aiosqlite

_QUICK_CALLS = {"fetchall", "close"}
_QUICK_STATEMENTS = ("SELECT", "INSERT", "UPDATE", "DELETE", "SAVEPOINT", "RELEASE")
_ROWS_AT_ONCE = 64


def _is_quick(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bool:
    if not isinstance(getattr(function, "__self__", None), sqlite3.Cursor):
        return getattr(function, "__name__", "") in ("cursor", "rollback")
    if function.__name__ in ("execute", "executemany"):
        statement: str = arguments[0]
        return statement == "BEGIN" or statement.startswith(_QUICK_STATEMENTS)
    return function.__name__ in _QUICK_CALLS


class _Connection(aiosqlite.Connection):
    _thread_is_busy = False

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if not self._thread_is_busy and _is_quick(fn, args):
            return fn(*args, **kwargs)
        # It stays set if the wait is cancelled, as the thread then still has the connection.
        self._thread_is_busy = True
        result = await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]
        self._thread_is_busy = False
        return result


def connect(file: str, **options: Any) -> aiosqlite.Connection:
    connection = _Connection(partial(sqlite3.connect, file, **options), _ROWS_AT_ONCE)
    connection._thread.daemon = True  # As SQLAlchemy does, so that an open one lets Python end.
    return connection
