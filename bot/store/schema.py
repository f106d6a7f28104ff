"""Create the database, or bring an older one up to date."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, aclosing, asynccontextmanager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import Connection, MetaData, inspect, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store import files, inbox, jobs, locks, outbox, polls  # noqa: F401 (for their tables)
from bot.store.base import Base
from bot.store.database import Database
from bot.store.tables import learning, material, school, work  # noqa: F401
from engine.errors import SetupError

if TYPE_CHECKING:
    from alembic.config import Config

T = TypeVar("T")

MIGRATIONS = Path(__file__).parents[2] / "migrations"
METADATA: MetaData = Base.metadata

log = logging.getLogger(__name__)


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _revisions() -> list[str]:
    """Newest first. A migration's name starts with its number, so Alembic need not load."""
    return sorted((file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py")), reverse=True)


def revision_of(connection: Connection) -> str | None:
    """None if clozebot has never used this database."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in _revisions():
        raise SetupError(
            f"This data is from a newer clozebot: it has schema {revision}, and this release reads "
            f"up to {_revisions()[0]}. Upgrade clozebot."
        )
    return revision


def upgrade(connection: Connection, revision: str) -> None:
    from alembic import command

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
def explaining(what: str, advice: str = "") -> Iterator[None]:
    """Turn a fault of the database or the disk into one line that begins with `what`."""
    try:
        yield
    except Exception as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        # asyncpg raises its own errors while it connects.
        if isinstance(cause, OSError | sqlite3.Error) or hasattr(cause, "sqlstate"):
            reason = str(cause).partition("\n")[0] or type(cause).__name__  # Then come rows.
            if isinstance(cause, OSError) and (cause.errno or 0) > 0:
                reason = f"{os.strerror(cause.errno or 0)} {cause.filename or ''}".rstrip()
            raise SetupError(f"{what}: {reason}. {advice}".rstrip()) from None
        raise


def opening(database: Database) -> AbstractContextManager[None]:
    also = "the file's permissions" if database.file else "PGPASSWORD, and that the server runs"
    return explaining(
        f"The database at {database.name} cannot be opened", f"Check its URL and {also}."
    )


async def _stored_revision(database: Database) -> str | None:
    async with database.read() as session:
        return await (await session.connection()).run_sync(revision_of)


async def existing_revision(database: Database) -> str:
    is_there = database.file is None or database.file.exists()
    with opening(database):
        revision = await _stored_revision(database) if is_there else None
    if revision is None:
        raise SetupError(
            f"There is no database at {database.name} yet. `clozebot run` makes one. If yours is "
            "elsewhere, set CLOZEBOT_DATABASE_URL, or go to the folder that holds your .env."
        )
    return revision


async def _migrate(database: Database) -> None:
    with opening(database):
        if database.file:
            files.create(database.file)
        revision = await _stored_revision(database)
    if database.file:
        files.make_private(database.file)
    if revision == _revisions()[0]:
        return
    with files.only_bot_on(database.file):
        if database.file and revision:
            backup = Path(f"{database.file}.{revision}.backup")
            with explaining(f"The backup before the migration cannot be written to {backup}"):
                await asyncio.to_thread(files.snapshot, database.file, backup)
            log.info("The database as it was before its migration is in %s", backup)
        with explaining("The migration failed, and nothing was changed"):
            async with database.alter() as session:
                await locks.alone(session)  # Of bots that start together, the first does the work.
                connection = await session.connection()
                await connection.run_sync(upgrade, "head")
                await connection.run_sync(check_references)


@asynccontextmanager
async def open_database(
    url: str, *, create: bool, lease_seconds: float = 0
) -> AsyncIterator[Database]:
    """Only with `create` is it made or migrated, as an older bot may be running on it."""
    async with aclosing(Database(url, lease_seconds)) as database:
        if create:
            await _migrate(database)
        elif await existing_revision(database) != _revisions()[0]:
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
