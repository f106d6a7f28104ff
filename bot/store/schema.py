"""Create the database, or bring an older one up to date."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from typing import TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import MetaData
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Session

from bot.store import answers, inbox, jobs, learning, outbox, polls  # noqa: F401 (for their tables)
from bot.store.base import Base
from bot.store.database import Database
from engine.errors import SetupError

T = TypeVar("T")

MIGRATIONS = Path(__file__).parents[2] / "migrations"
METADATA: MetaData = Base.metadata


def alembic_config(session: Session) -> Config:
    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


@asynccontextmanager
async def open_database(url: str, *, create: bool) -> AsyncIterator[Database]:
    async with aclosing(Database(url)) as database:
        try:
            if database.file and not database.file.exists():
                if not create:
                    raise SetupError(
                        f"There is no database at {database.file}. "
                        "Set CLOZEBOT_DATABASE_URL as for `clozebot run`."
                    )
                database.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                database.file.touch(mode=0o600)  # SQLite gives its side files the same mode.
            async with database.write() as session:
                await session.run_sync(lambda sync: command.upgrade(alembic_config(sync), "head"))
        except CommandError as error:
            raise SetupError("The database is from a newer clozebot. Upgrade clozebot.") from error
        except (OSError, DBAPIError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise SetupError(f"The database cannot be opened: {cause}.") from error
        yield database


def read_once(url: str, read: Callable[[AsyncSession], Awaitable[T]]) -> T:
    """For a command that runs beside the bot."""

    async def run() -> T:
        async with open_database(url, create=False) as database, database.read() as session:
            return await read(session)

    return asyncio.run(run())
