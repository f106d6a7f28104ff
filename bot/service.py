"""The running bot: its parts, wired together."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from datetime import timedelta
from functools import partial
from random import Random

from telegram import Bot
from telegram.helpers import create_deep_linked_url

from bot.chat.conversation import Conversation
from bot.chat.menus import everyones_menus
from bot.chat.reporter import ReportProcess
from bot.classroom import privacy, teachers
from bot.clock import Clock
from bot.jobs.supervisor import keep_worker_running
from bot.settings import Settings
from bot.store import files, inbox, jobs, locks, outbox, polls
from bot.store.database import Database
from bot.store.schema import open_database
from bot.transport import metrics
from bot.transport.caller import Reporter
from bot.transport.connection import connect
from bot.transport.dispatcher import Dispatcher
from bot.transport.limits import Limits
from bot.transport.pace import Pace
from bot.transport.receiver import Receiver
from bot.transport.retry import forever, persistently, write_persistently
from bot.transport.sender import Sender
from bot.web import status, webhook
from bot.web.listening import listening
from engine.errors import ClozebotError, SetupError

TIDY_EVERY_SECONDS = 3600
# A job's progress is overwritten for as long as it runs.
LABELS_KEPT = timedelta(days=2)

log = logging.getLogger(__name__)


@asynccontextmanager
async def signed_in(settings: Settings) -> AsyncIterator[tuple[Bot, Database]]:
    async with (
        connect(settings) as bot,
        open_database(
            settings.database_url, create=True, lease_seconds=settings.lease_seconds
        ) as database,
    ):
        with files.only_bot_on(database.file):
            yield bot, database


async def tidy(database: Database, settings: Settings, clock: Clock) -> None:
    async with database.write() as session:
        await locks.alone(session)
        await inbox.prune(session, clock())
        await jobs.prune(session)
        await polls.prune_labels(session, clock() - LABELS_KEPT)
        if settings.retention_days:
            await privacy.expire(session, settings.teachers, settings.retention_days, clock())
    if database.file:
        await asyncio.to_thread(files.empty_log, database.file)


async def _keep_tidy(database: Database, settings: Settings, clock: Clock) -> None:
    while True:
        await persistently("erasing old data", partial(tidy, database, settings, clock))
        await asyncio.sleep(TIDY_EVERY_SECONDS)


@asynccontextmanager
async def _serving(
    receiver: Receiver, database: Database, settings: Settings, clock: Clock
) -> AsyncIterator[None]:
    async with AsyncExitStack() as servers:
        if settings.webhook_url:
            app = webhook.application(receiver, settings.webhook_secret.get_secret_value())
            place = settings.webhook_host, settings.webhook_port
            await servers.enter_async_context(listening(app, *place, "CLOZEBOT_WEBHOOK"))
            log.info("The webhook is at http://%s:%s", *place)
        if settings.status_port:
            app = status.application(database, clock)
            place = settings.status_host, settings.status_port
            try:
                await servers.enter_async_context(listening(app, *place, "CLOZEBOT_STATUS"))
                log.info("The health check is at http://%s:%s/healthz", *place)
            except SetupError as error:
                if settings.model_fields_set & {"status_host", "status_port"}:
                    raise
                log.info("There is no /healthz: %s", error.sentence)
        yield


async def converse(
    bot: Bot,
    database: Database,
    settings: Settings,
    reporter: Reporter,
    clock: Clock,
    random: Random,
    *,
    worker: bool = False,
) -> None:
    """Receive, handle and send until cancelled."""
    news = asyncio.Event()
    conversation = Conversation(bot, settings, random)
    limits = Limits(settings.chat_messages_per_second)
    dispatcher = Dispatcher(database, conversation, limits, clock, committed=news.set)
    receiver = Receiver(bot, database, clock, dispatcher)
    pace = Pace(settings.messages_per_second, settings.chat_messages_per_second)

    async def lead() -> None:
        """What only one of the bots on a database does at a time."""
        with metrics.LEADER.track_inprogress():
            async with asyncio.TaskGroup() as tasks:
                sender = Sender(bot, database, pace, reporter, clock, dispatcher.wake)
                tasks.create_task(sender.run(news))
                tasks.create_task(_keep_tidy(database, settings, clock))
                if not settings.webhook_url:
                    tasks.create_task(receiver.poll())

    announce_menus = partial(outbox.add, calls=everyones_menus())
    await write_persistently("setting the menus", database, announce_menus)
    async with _serving(receiver, database, settings, clock), asyncio.TaskGroup() as tasks:
        log.info("@%s is running on %s", bot.username, database.name)
        tasks.create_task(dispatcher.run())
        tasks.create_task(forever("sending", partial(locks.lead, database, lead, news.set)))
        if settings.webhook_url:
            secret = settings.webhook_secret.get_secret_value()
            tasks.create_task(receiver.subscribe(str(settings.webhook_url), secret))
        if worker:
            bells = database.jobs_changed, dispatcher.wake_for_events
            tasks.create_task(keep_worker_running(settings.database_url, *bells))


@asynccontextmanager
async def _watching_for_the_frozen(database: Database) -> AsyncIterator[None]:
    if database.file:
        yield
        return
    watch = partial(locks.end_frozen_statements, database)
    task = asyncio.create_task(forever("freeing a frozen process's locks", watch))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def serve(
    settings: Settings,
    clock: Clock,
    random: Random,
    announce: Callable[[str], None],
    *,
    worker: bool = True,
) -> None:
    """Run the bot, and its worker if it is to have one, until cancelled."""
    async with (
        signed_in(settings) as (bot, database),
        aclosing(ReportProcess(settings.database_url)) as reporter,
        _watching_for_the_frozen(database),
    ):
        async with database.write() as session:
            await locks.alone(session)
            code = await teachers.invite_first_teacher(session, settings.teachers, clock())
        if code:
            link = create_deep_linked_url(bot.username, code)
            announce(f"Open this link to become the first teacher. It works once:\n{link}")
        gc.freeze()  # Or each full collection would stop the bot to walk its libraries.
        try:
            await converse(bot, database, settings, reporter, clock, random, worker=worker)
        except* ClozebotError as faults:
            fault: BaseException = faults
            while isinstance(fault, BaseExceptionGroup):
                fault = fault.exceptions[0]
            raise fault from None
