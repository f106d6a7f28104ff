"""A backup is one SQLite file, whichever database it is from, and can be restored into either."""

import asyncio
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from sqlite3 import connect

from sqlalchemy import URL, Connection, NullPool, create_engine, inspect

from bot.store import files
from bot.store.copying import copy_database
from bot.store.database import Database
from bot.store.schema import existing_revision, explaining, opening, revision_of
from engine.errors import SetupError

TIME_IN_NAMES = "%Y-%m-%dT%H%M%SZ"


@contextmanager
def _transaction_on(file: Path, *, writes: bool) -> Iterator[Connection]:
    opener = partial(connect if writes else files.connect_to_read, file)
    engine = create_engine("sqlite://", creator=opener, poolclass=NullPool, hide_parameters=True)
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN")  # The driver begins none for reading.
        yield connection


def _checked_revision(file: Path) -> str:
    with (
        explaining(f"{file} cannot be read", "Name a whole file that `clozebot backup` made."),
        _transaction_on(file, writes=False) as connection,
    ):
        revision = revision_of(connection)
        if revision is None:
            raise SetupError(f"{file} is no backup or database of clozebot's.")
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise SetupError(f"{file} is damaged. Use an earlier backup.")
        return revision


async def _dump(database: Database, revision: str, file: Path) -> None:
    with files.written_whole(file) as unfinished, _transaction_on(unfinished, writes=True) as copy:
        async with database.read() as session:
            # Every table as it was at one moment.
            options = {"isolation_level": "REPEATABLE READ"}
            source = await session.connection(execution_options=options)
            await source.run_sync(copy_database, copy, revision)


async def back_up(url: str, file: Path) -> None:
    """The bot may keep running."""
    if await asyncio.to_thread(file.exists):
        raise SetupError(f"{file} exists already. Name a new file, or a folder.")
    async with aclosing(Database(url)) as database:
        revision = await existing_revision(database)
        with explaining("The backup failed"):
            if database.file:
                await asyncio.to_thread(files.snapshot, database.file, file)
            else:
                await _dump(database, revision, file)


async def _require_empty(database: Database) -> None:
    with opening(database):
        if database.file:
            files.create(database.file)
        async with database.read() as session:
            tables = await session.run_sync(lambda it: inspect(it.connection()).get_table_names())
    if tables:
        fix = "Stop the bot and add --replace" if database.file else "Name a new, empty database"
        raise SetupError(f"{database.name} already holds tables, so nothing was changed. {fix}.")


async def restore(file: Path, url: str) -> int:
    """Fill the empty database at `url` in one transaction. Returns the number of rows."""
    revision = _checked_revision(file)
    async with aclosing(Database(url)) as database:
        await _require_empty(database)
        with explaining("Nothing was copied"), _transaction_on(file, writes=False) as source:
            async with database.alter() as session:
                return await session.run_sync(
                    lambda target: copy_database(source, target.connection(), revision)
                )


async def replace(file: Path, url: str, now: datetime) -> tuple[int, Path | None]:
    """Restore in place of a SQLite database, which may be damaged. Also says where that is kept."""
    old = Database(url).file
    if old is None:
        raise SetupError("--replace is for SQLite. On PostgreSQL, restore into a new database.")
    if not old.exists():
        return await restore(file, url), None
    old = old.resolve()  # A link may lead to another disk, where the database is to stay.
    kept = Path(f"{old}.replaced-{now:{TIME_IN_NAMES}}")
    with files.only_bot_on(old), explaining("The restore failed"), files.written_whole(old) as new:
        rows = await restore(file, str(URL.create("sqlite", database=str(new))))
        files.move_aside(old, kept)
    return rows, kept


async def move(from_url: str, to_url: str) -> int:
    async with aclosing(Database(from_url)) as database:
        if database.file is None:
            raise SetupError(
                "CLOZEBOT_DATABASE_URL must still name the SQLite database that is to be moved. "
                "From PostgreSQL, use `clozebot backup` and `clozebot restore`."
            )
        await existing_revision(database)
    with files.only_bot_on(database.file):  # Or answers would go on arriving in the old one.
        return await restore(database.file, to_url)
