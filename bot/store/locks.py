"""How several bots share a PostgreSQL database. On SQLite there is one bot and one writer."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.database import Database
from bot.store.postgresql import END_FROZEN
from bot.store.tables.school import Person

# Any numbers that other programs on the same database do not use for advisory locks.
_TURNS, _LEAD = 0x636C6F01, 0x636C6F02
_OUTBOX_NEWS = "clozebot_outbox"
CHECK_EVERY_SECONDS = 0.5
# Long enough for the last leader to notice, and for its last second of messages to pass.
HANDOVER_SECONDS = 1.5
PATIENCE_SECONDS = 5

_SHARED = select(func.pg_advisory_xact_lock_shared(_TURNS))
_EXCLUSIVE = select(func.pg_advisory_xact_lock(_TURNS))
_PEOPLE = (
    select(Person.id)
    .where(Person.id.in_(bindparam("ids")))
    .order_by(Person.id)
    .with_for_update(key_share=True)
)
_NOTIFY = select(func.pg_notify(_OUTBOX_NEWS, ""))


def is_shared(session: AsyncSession) -> bool:
    return session.get_bind().dialect.name == "postgresql"


async def lock_people(session: AsyncSession, ids: list[int]) -> None:
    """Two bots can each hold one of a person's updates, if those were committed out of order."""
    if ids and is_shared(session):
        await session.execute(_PEOPLE, {"ids": ids})


async def beside_others(session: AsyncSession) -> None:
    """This transaction writes only the rows of the people whose updates it has locked."""
    if is_shared(session):
        await session.execute(_SHARED)


async def alone(session: AsyncSession) -> None:
    """This transaction may write anyone's rows, so no other takes a turn until it ends."""
    if is_shared(session):
        await session.execute(_EXCLUSIVE)


async def wake_the_leader(session: AsyncSession) -> None:
    if is_shared(session):
        await session.execute(_NOTIFY)


async def end_frozen_statements(database: Database) -> None:
    """Until cancelled, free the locks of processes that froze in the middle of a statement."""
    while True:
        await asyncio.sleep(database.lease_seconds / 4)
        async with database.connect() as connection:
            await connection.execute(END_FROZEN, {"seconds": database.lease_seconds})


async def lead(
    database: Database, work: Callable[[], Coroutine[Any, Any, None]], wake: Callable[[], None]
) -> None:
    """Do `work` once no other bot does. The lock goes with its connection, however that ends."""
    if database.file:
        await work()
        return
    async with database.connect() as connection:
        try:
            limit = f"{database.lease_seconds:.0f}s"  # For a leader that freezes.
            await connection.execute(select(func.set_config("idle_session_timeout", limit, False)))
            pause = 0.0
            while not await connection.scalar(select(func.pg_try_advisory_lock(_LEAD))):
                pause = HANDOVER_SECONDS
                await asyncio.sleep(CHECK_EVERY_SECONDS)
            await asyncio.sleep(pause)
            driver = (await connection.get_raw_connection()).driver_connection
            assert driver is not None
            await driver.add_listener(_OUTBOX_NEWS, lambda *_: wake())
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(work())
                while True:
                    await asyncio.sleep(CHECK_EVERY_SECONDS)
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        await connection.execute(select(1))
        finally:
            await connection.invalidate()  # Back in the pool, it would keep the lock.
