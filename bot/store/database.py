"""The connection, and the one way to read and the one way to write."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncSession, async_sessionmaker

from bot.store import postgresql, sqlite
from engine.errors import SetupError

JOBS_CHANGED = "jobs_changed"  # a mark in a session's `info`


def _address(url: str) -> URL:
    """Whichever driver the URL names, ours is used."""
    with suppress(ArgumentError, ValueError):
        address = make_url(url)
        match address.get_backend_name(), address.database:
            case "sqlite", str(file) if file not in ("", ":memory:"):
                return address.set(database=str(Path(file).expanduser()))
            case "postgresql" | "postgres", _:  # Hosting services write the latter.
                return address
    raise SetupError(
        "CLOZEBOT_DATABASE_URL cannot be used: write it as sqlite:///FILE or "
        "postgresql://USER@HOST/DATABASE."
    )


class Database:
    """Errors hide their statements' values, which keeps learners' text out of logs."""

    def __init__(self, url: str, lease_seconds: float = 0) -> None:
        """With a lease, a process that freezes loses its locks on PostgreSQL after so long."""
        address = _address(url)
        self.lease_seconds = lease_seconds
        self.file: Path | None = None
        if address.get_backend_name() == "sqlite":
            self.file = Path(str(address.database))
            self._engine = sqlite.engine_for(address)
        else:
            self._engine = postgresql.engine_for(address, lease_seconds)
        # For messages. An option may be a password, and so may what follows a stray @ in one.
        public = URL.create("postgresql", host=address.host, database=address.database)
        self.name = str(self.file or ("PostgreSQL" if url.count("@") > 1 else public))
        self.read = async_sessionmaker(self._engine)
        self._writer = async_sessionmaker(
            self._engine.execution_options(writes=True), expire_on_commit=False
        )
        # Queueing here is quicker than SQLite's sleep-and-retry.
        self._write_lock = asyncio.Lock()
        self.jobs_changed = asyncio.Event()  # by this process

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncSession]:
        """A session that commits at the end, or rolls back on an error."""
        async with self._write_lock, self._writer.begin() as session:
            yield session
        if JOBS_CHANGED in session.info:
            self.jobs_changed.set()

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
