"""The running bot: its parts, wired together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from random import Random

from filelock import FileLock, Timeout
from telegram import Bot
from telegram.helpers import create_deep_linked_url

from bot.chat.conversation import Conversation
from bot.chat.menus import everyones_menus
from bot.classroom import privacy, teachers
from bot.clock import Clock
from bot.jobs.supervisor import keep_worker_running
from bot.settings import Settings
from bot.store.database import Database
from bot.store.schema import open_database
from bot.transport.connection import connect
from bot.transport.dispatcher import Dispatcher
from bot.transport.receiver import receive
from bot.transport.retry import persistently
from bot.transport.sender import Sender
from engine.errors import ClozebotError, SetupError

EXPIRE_EVERY_SECONDS = 3600

log = logging.getLogger(__name__)


@contextmanager
def _only_bot_on(database: Database) -> Iterator[None]:
    """A second bot would send every message of the outbox again."""
    if database.file is None:
        yield
        return
    try:
        held = FileLock(f"{database.file}.lock", blocking=False).acquire()
    except Timeout:
        raise SetupError(
            f"Another clozebot is running on {database.file}. Stop it first."
        ) from None
    with held:
        yield


@asynccontextmanager
async def signed_in(settings: Settings) -> AsyncIterator[tuple[Bot, Database]]:
    async with (
        connect(settings) as bot,
        open_database(settings.database_url, create=True) as database,
    ):
        with _only_bot_on(database):
            yield bot, database


async def _expire_old_data(database: Database, settings: Settings, days: int, clock: Clock) -> None:
    async def expire() -> None:
        async with database.write() as session:
            await privacy.expire(session, settings.teachers, days, clock())

    while True:
        await persistently("erasing old data", expire)
        await asyncio.sleep(EXPIRE_EVERY_SECONDS)


async def converse(
    bot: Bot, database: Database, settings: Settings, clock: Clock, random: Random
) -> None:
    """Receive, handle and send until cancelled."""
    async with database.write() as session:
        session.add_all(everyones_menus())
    sender = Sender(bot, database, settings, clock)
    conversation = Conversation(bot, settings, clock, random)
    dispatcher = Dispatcher(database, conversation, clock, committed=sender.wake)
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(receive(bot, database, clock, dispatcher))
            tasks.create_task(dispatcher.run())
            tasks.create_task(sender.run())
            if settings.retention_days:
                tasks.create_task(
                    _expire_old_data(database, settings, settings.retention_days, clock)
                )
    finally:
        await sender.remove_done()


async def serve(
    settings: Settings, clock: Clock, random: Random, announce: Callable[[str], None]
) -> None:
    """Run the bot and its worker until cancelled."""
    async with signed_in(settings) as (bot, database):
        async with database.write() as session:
            code = await teachers.invite_first_teacher(session, settings.teachers, clock())
        if code:
            link = create_deep_linked_url(bot.username, code)
            announce(f"Open this link to become the first teacher. It works once:\n{link}")
        log.info("@%s is running", bot.username)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(converse(bot, database, settings, clock, random))
                tasks.create_task(keep_worker_running(settings.database_url))
        except* ClozebotError as faults:
            fault: BaseException = faults
            while isinstance(fault, BaseExceptionGroup):
                fault = fault.exceptions[0]
            raise fault from None
