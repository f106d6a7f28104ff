"""Create the database, or bring an older one up to date."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager
from pathlib import Path
from typing import TypeVar

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store import (  # noqa: F401 (most are here for their tables)
    answers,
    files,
    inbox,
    jobs,
    learning,
    locks,
    outbox,
    polls,
)
from bot.store.base import Base
from bot.store.database import Database
from engine.errors import SetupError

T = TypeVar("T")

MIGRATIONS = Path(__file__).parents[2] / "migrations"
METADATA: MetaData = Base.metadata

log = logging.getLogger(__name__)


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    """None if clozebot has never used this database."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in _revisions():
        raise SetupError("The database is from a newer clozebot. Upgrade clozebot.")
    return revision


def upgrade(connection: Connection, revision: str) -> None:
    command.upgrade(alembic_config(connection), revision)


def check_references(connection: Connection) -> None:
    """For SQLite, after a change that was made with its foreign keys off."""
    if connection.dialect.name == "sqlite" and (
        orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()
    ):
        raise SetupError(
            f"A row in {orphan.table} refers to none in {orphan.parent}, so nothing was changed."
        )


@contextmanager
def explaining(what: str) -> Iterator[None]:
    """Turn a fault of the database or the disk into one line that begins with `what`."""
    try:
        yield
    except Exception as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        # asyncpg raises its own errors while it connects.
        if isinstance(cause, OSError | sqlite3.Error) or hasattr(cause, "sqlstate"):
            reason = str(cause).partition("\n")[0] or type(cause).__name__  # Then come rows.
            raise SetupError(f"{what}: {reason}.") from None
        raise


def _missing(database: Database) -> SetupError:
    where = f"at {database.file}" if database.file else "of clozebot's on that server"
    return SetupError(
        f"There is no database {where}. Set CLOZEBOT_DATABASE_URL as for `clozebot run`."
    )


async def _stored_revision(database: Database) -> str | None:
    async with database.read() as session:
        return await (await session.connection()).run_sync(revision_of)


async def existing_revision(database: Database) -> str:
    is_there = database.file is None or database.file.exists()
    revision = await _stored_revision(database) if is_there else None
    if revision is None:
        raise _missing(database)
    return revision


async def _migrate(database: Database, revision: str | None) -> None:
    with files.only_bot_on(database.file):
        if database.file and revision:
            backup = Path(f"{database.file}.{revision}.backup")
            with explaining(f"The backup before the migration cannot be written to {backup}"):
                await asyncio.to_thread(files.snapshot, database.file, backup)
            log.info("The database as it was before its migration is in %s", backup)
        async with database.alter() as session:
            await locks.alone(session)  # Of bots that start together, the first does the work.
            connection = await session.connection()
            await connection.run_sync(upgrade, "head")
            await connection.run_sync(check_references)


@asynccontextmanager
async def open_database(url: str, *, create: bool) -> AsyncIterator[Database]:
    """Only with `create` is it made or migrated, as an older bot may be running on it."""
    async with aclosing(Database(url)) as database:
        newest = _revisions()[0]
        with explaining("The database cannot be opened"):
            if create:
                if database.file:
                    files.create(database.file)
                revision = await _stored_revision(database)
                if database.file:
                    files.make_private(database.file)
                if revision != newest:
                    await _migrate(database, revision)
            elif await existing_revision(database) != newest:
                raise SetupError(
                    "The database is from an older clozebot. Start `clozebot run` to migrate it."
                )
        yield database


def read_once(url: str, read: Callable[[AsyncSession], Awaitable[T]]) -> T:
    """For a command that runs beside the bot."""

    async def run() -> T:
        async with open_database(url, create=False) as database, database.read() as session:
            return await read(session)

    return asyncio.run(run())
