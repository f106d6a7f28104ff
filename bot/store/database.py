"""The connection, and the one way to read and the one way to write."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import (
    AsyncConnection,
    AsyncSession,
    async_sessionmaker,
    create_async_engine,
)

from bot.store import sqlite
from engine.errors import SetupError

ASYNC_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",  # as hosting services write it
}
POSTGRESQL_OPTIONS = {"ssl", "host", "port", "user", "password", "passfile", "target_session_attrs"}
LOCK_TIMEOUT_MS = 30_000
# A machine that vanishes closes no connection. This way PostgreSQL frees its locks within 20 s.
_KEEPALIVES = {
    "tcp_keepalives_idle": "5",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "20000",
}
CONNECT_OPTIONS: dict[str, dict[str, Any]] = {
    "sqlite+aiosqlite": {"async_creator_fn": sqlite.connect},
    "postgresql+asyncpg": {"server_settings": _KEEPALIVES},
}


def _configure_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # The driver's own BEGIN breaks savepoints.
    cursor = connection.cursor()
    for pragma in (
        f"busy_timeout={LOCK_TIMEOUT_MS}",
        "journal_mode=WAL",
        "synchronous=FULL",  # What is acknowledged must survive a power cut.
        "foreign_keys=ON",
        "secure_delete=ON",  # What is erased must not linger in free pages.
    ):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _begin_sqlite(connection: Connection) -> None:
    options = connection.get_execution_options()
    if options.get("alters"):
        # SQLite alters a table by dropping it for a copy, which would delete all that refers to it.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    # A transaction that reads before it takes the write lock fails if the other process wrote.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writes") else "BEGIN")


def _address(url: str) -> URL:
    address = make_url(url)
    address = address.set(drivername=ASYNC_DRIVERS.get(address.drivername, address.drivername))
    if mode := address.query.get("sslmode"):  # asyncpg takes the same values by another name.
        address = address.difference_update_query(["sslmode"]).update_query_dict({"ssl": str(mode)})
    unknown = sorted(address.query.keys() - POSTGRESQL_OPTIONS)
    if unknown and address.get_backend_name() == "postgresql":
        raise ValueError(f"take out its option {unknown[0]}, which asyncpg does not have.")
    return address


class Database:
    def __init__(self, url: str) -> None:
        try:
            address = _address(url)
            options = CONNECT_OPTIONS.get(address.drivername, {})
            # Hidden parameters keep learners' text out of errors, and so out of logs.
            self._engine = create_async_engine(address, hide_parameters=True, connect_args=options)
        except ImportError as error:
            raise SetupError(
                f"This database needs {error.name}. For PostgreSQL, run "
                "`.venv/bin/pip install -e '.[postgresql]'` and begin the URL with postgresql://"
            ) from None
        except (ArgumentError, ValueError) as error:
            raise SetupError(f"CLOZEBOT_DATABASE_URL cannot be used: {error}") from None
        self.file: Path | None = None
        if self._engine.dialect.name == "sqlite":
            if address.database in (None, "", ":memory:"):
                raise SetupError("CLOZEBOT_DATABASE_URL must name a file: sqlite:///clozebot.db")
            self.file = Path(str(address.database))
            event.listen(self._engine.sync_engine, "connect", _configure_sqlite)
            event.listen(self._engine.sync_engine, "begin", _begin_sqlite)
        self.read = async_sessionmaker(self._engine)
        self._writer = async_sessionmaker(
            self._engine.execution_options(writes=True), expire_on_commit=False
        )
        # Queueing here is quicker than SQLite's sleep-and-retry.
        self._write_lock = asyncio.Lock()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncSession]:
        """A session that commits at the end, or rolls back on an error."""
        async with self._write_lock, self._writer.begin() as session:
            yield session

    @asynccontextmanager
    async def alter(self) -> AsyncIterator[AsyncSession]:
        """As `write`, for changing the tables themselves. SQLite checks no foreign key in it."""
        sessions = async_sessionmaker(self._engine.execution_options(writes=True, alters=True))
        try:
            async with sessions.begin() as session:
                yield session
        finally:
            await self._engine.dispose()

    def connect(self) -> AsyncConnection:
        """A connection outside any transaction, to hold a lock for long."""
        return self._engine.execution_options(isolation_level="AUTOCOMMIT").connect()

    async def aclose(self) -> None:
        await self._engine.dispose()
