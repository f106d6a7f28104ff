"""How SQLite is opened: durable, and with a trip to its thread only for what may have to wait.

aiosqlite goes there four times for each statement. On a busy machine each trip waits for a core,
and takes far longer than the statement. With write-ahead logging a read never waits for a lock,
and a write has its lock from BEGIN IMMEDIATE.
"""

import asyncio
import sqlite3
from collections.abc import Iterable
from typing import Any, Self

import aiosqlite
from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

_PRAGMAS = (
    "busy_timeout=30000",
    "journal_mode=WAL",
    "synchronous=FULL",  # What is acknowledged must survive a power cut.
    "foreign_keys=ON",
    "secure_delete=ON",  # What is erased must not linger in free pages.
)
_NEVER_WAIT = ("SELECT", "INSERT", "UPDATE", "DELETE", "SAVEPOINT", "RELEASE", "BEGIN DEFERRED")
_ROWS_AT_ONCE = 64


class _Cursor(aiosqlite.Cursor):
    def __init__(self, connection: aiosqlite.Connection, plain: sqlite3.Cursor) -> None:
        super().__init__(connection, plain)
        self._plain = plain
        self._is_quick = True

    async def execute(self, sql: str, parameters: Any = None) -> Self:
        self._is_quick = sql.startswith(_NEVER_WAIT)
        if self._is_quick:
            self._plain.execute(sql, parameters or ())
        else:
            await super().execute(sql, parameters)
        return self

    async def executemany(self, sql: str, parameters: Any) -> Self:
        self._plain.executemany(sql, parameters)
        return self

    async def fetchall(self) -> Iterable[sqlite3.Row]:
        return self._plain.fetchall() if self._is_quick else await super().fetchall()

    async def close(self) -> None:
        if self._is_quick:
            self._plain.close()
        else:
            await super().close()


class _Connection(aiosqlite.Connection):
    stopping: "asyncio.Future[Any] | None" = None

    def __init__(self, file: str, **options: Any) -> None:
        def connect() -> sqlite3.Connection:
            # No isolation level, as the driver's own BEGIN breaks savepoints.
            plain: sqlite3.Connection = sqlite3.connect(file, isolation_level=None, **options)
            try:
                for pragma in _PRAGMAS:
                    plain.execute(f"PRAGMA {pragma}")
            except sqlite3.Error:
                plain.close()
                raise
            self._plain = plain
            return plain

        super().__init__(connect, _ROWS_AT_ONCE)

    def cursor(self) -> _Cursor:  # type: ignore[override]
        return _Cursor(self, self._plain.cursor())

    async def rollback(self) -> None:
        self._plain.rollback()

    def stop(self) -> "asyncio.Future[Any] | None":
        self.stopping = super().stop()
        return self.stopping


async def _connect(file: str, **options: Any) -> aiosqlite.Connection:
    connection = _Connection(file, **options)
    try:
        return await connection
    except (sqlite3.Error, asyncio.CancelledError):
        # aiosqlite does not wait for its thread, which then crashes if the loop has closed.
        if connection.stopping:
            await connection.stopping
        raise


def _begin(connection: Connection) -> None:
    options = connection.get_execution_options()
    if options.get("alters"):
        # SQLite alters a table by dropping it for a copy, which would delete all that refers to it.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    # A transaction that reads before it takes the write lock fails if the other process wrote.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writes") else "BEGIN DEFERRED")


def engine_for(address: URL) -> AsyncEngine:
    engine = create_async_engine(
        address.set(drivername="sqlite+aiosqlite"),
        hide_parameters=True,
        connect_args={"async_creator_fn": _connect},
    )
    event.listen(engine.sync_engine, "begin", _begin)
    return engine
