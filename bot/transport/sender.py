"""Make the outbox's calls: in order for each chat, and within Telegram's rates.

An entry is removed after its call, so a crash or a time-out can repeat a message but not lose it.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncSession
from telegram import Bot, InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.clock import Clock, is_set_within
from bot.store import outbox, people, receipts, work
from bot.store.base import Json
from bot.store.database import Database
from bot.store.outbox import REPORT, Call, LabelledMessage
from bot.transport import metrics
from bot.transport.downloads import fetch_for_job
from bot.transport.pace import Pace
from bot.transport.retry import delays, is_passing, persistently, wait_after

Reporter = Callable[[Json], Awaitable[list[Call]]]

FILE_FIELDS = {"sendPhoto": "photo", "sendDocument": "document"}
REMOVED_AT_ONCE = 500
# Calls that end within this time are removed in one commit.
GATHER_SECONDS = 0.01
LOOK_EVERY_SECONDS = 1
STOPPING_SECONDS = 3
# About an hour of failures, counting only those between which other calls got through.
MOST_FAILURES = 120

log = logging.getLogger(__name__)


class Sender:
    """One run of sending. After an interruption, a new one starts afresh from the outbox."""

    def __init__(
        self,
        bot: Bot,
        database: Database,
        pace: Pace,
        reporter: Reporter,
        clock: Clock,
        receipts_noted: Callable[[], None],
    ) -> None:
        self._bot = bot
        self._database = database
        self._pace = pace
        self._reporter = reporter
        self._clock = clock
        self._receipts_noted = receipts_noted
        self._receipts: dict[int, Json] = {}
        self._known: set[int] = set()
        self._chats: dict[int, deque[tuple[int, Call]]] = {}
        self._done: list[int] = []
        self._some_done = asyncio.Event()
        self._successes = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._crash: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._stopping = False
        self._under_way = 0

    async def run(self, news: asyncio.Event) -> None:
        """Send until cancelled. Calls under way may then finish, so that none is repeated."""
        reading = self._start(self._keep_reading(news))
        self._start(self._keep_clearing())
        try:
            await self._crash
        finally:
            self._stopping = True
            reading.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(STOPPING_SECONDS):
                    while self._under_way or self._done:  # noqa: ASYNC110
                        await asyncio.sleep(GATHER_SECONDS)
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _start(self, coroutine: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """A task group would cancel its tasks at once, in the middle of their calls."""
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not self._crash.done():
            self._crash.set_exception(error)

    async def _keep_reading(self, news: asyncio.Event) -> None:
        async def read() -> dict[int, Call]:
            async with self._database.read() as session:
                return await outbox.others(session, self._known.copy())

        while True:
            news.clear()
            for entry_id, call in (await persistently("reading the outbox", read)).items():
                self._line_up(entry_id, call)
            await is_set_within(news, LOOK_EVERY_SECONDS)

    async def _keep_clearing(self) -> None:
        while True:
            await self._some_done.wait()
            await asyncio.sleep(GATHER_SECONDS)
            self._some_done.clear()
            while done := self._done[:REMOVED_AT_ONCE]:
                await self._clear(done)
                del self._done[: len(done)]
                self._known.difference_update(done)

    async def _clear(self, done: list[int]) -> None:
        delivered = [self._receipts.pop(each) for each in done if each in self._receipts]

        async def clear(session: AsyncSession) -> None:
            await receipts.note(session, delivered)
            await outbox.remove(session, done)

        await self._write(clear)
        if delivered:
            self._receipts_noted()

    async def _write(self, change: Callable[[AsyncSession], Awaitable[object]]) -> None:
        async def write() -> None:
            async with self._database.write() as session:
                await change(session)

        await persistently("noting what was sent", write)

    def _line_up(self, entry_id: int, call: Call) -> None:
        self._known.add(entry_id)
        if call.chat_id is None:
            self._start(self._deliver(entry_id, call))
        elif line := self._chats.get(call.chat_id):
            line.append((entry_id, call))
            if not call.broadcast:
                self._pace.hurry(call.chat_id)
        else:
            self._chats[call.chat_id] = deque([(entry_id, call)])
            self._start(self._serve_chat(call.chat_id))

    async def _serve_chat(self, chat_id: int) -> None:
        line = self._chats[chat_id]
        while line:
            await self._deliver(*line[0])
            line.popleft()
        del self._chats[chat_id]

    async def _deliver(self, entry_id: int, call: Call) -> None:
        message = await self._make(call)
        if message and call.attempt_id:
            self._receipts[entry_id] = receipts.receipt(call, message, self._clock())
        self._done.append(entry_id)
        self._some_done.set()

    async def _make(self, call: Call) -> Any:
        """Return Telegram's reply once the call has been made, or None if it never can be."""
        waits, failures, successes = delays(), 0, self._successes
        while failures < MOST_FAILURES:
            try:
                return await self._try(call)
            except ChatMigrated as moved:
                old_id, new_id = call.parameters["chat_id"], moved.new_chat_id
                await self._write(partial(work.move_group, old_id=old_id, new_id=new_id))
                call, wait = replace(call, parameters=call.parameters | {"chat_id": new_id}), 0.0
            except Forbidden:
                if call.chat_id:
                    await self._write(partial(people.mark_unreachable, user_id=call.chat_id))
                return None
            except BadRequest as refusal:
                if _says(refusal, "message is not modified"):
                    return {"message_id": call.parameters.get("message_id")}
                if not _says(refusal, "query is too old"):
                    log.warning("Telegram refused %s: %s", call.method, refusal)
                return None
            except Exception as error:
                if not is_passing(error):
                    log.exception("The call %s failed and is dropped", call.method)
                    return None
                wait = wait_after(call.method, error, next(waits))
                if not isinstance(error, RetryAfter):
                    failures += self._successes != successes
                elif call.chat_id:
                    self._pace.hold(call.chat_id, wait)
            successes = self._successes
            await asyncio.sleep(wait)
        log.error("Telegram keeps failing at one %s, which is dropped", call.method)
        return None

    async def _try(self, call: Call) -> Any:
        if call.method == REPORT:
            for part in await self._reporter(call.parameters):
                await self._make(part)
        elif call.job_id:
            await fetch_for_job(self._bot, self._database, call, self._clock)
        elif call.label:
            await self._overwrite(call, call.label)
        else:
            return await self._send(call)
        return None

    async def _overwrite(self, call: Call, label: str) -> None:
        async with self._database.read() as session:
            earlier = await session.get(LabelledMessage, label)
        if earlier and earlier.poll_id:
            return  # It went out just before a crash.
        if earlier:
            edit = call.parameters | {"message_id": earlier.message_id}
            call = replace(call, method="editMessageText", parameters=edit)
        sent = await self._send(call)
        if earlier and earlier.message_id == sent["message_id"]:
            return
        labelled = LabelledMessage(
            label=label,
            message_id=sent["message_id"],
            poll_id=sent.get("poll", {}).get("id"),
            sent_at=self._clock(),
        )
        self._under_way += 1
        try:
            await self._write(lambda session: session.merge(labelled))
        finally:
            self._under_way -= 1

    async def _send(self, call: Call) -> Any:
        if call.chat_id:
            await self._pace.room_in(call.chat_id)
            urgent = any(not each.broadcast for _, each in self._chats[call.chat_id])
            await self._pace.turn(call.chat_id, urgent=urgent)
        try:
            return await self._request(call)
        except BadRequest as refusal:
            gone = _says(refusal, "message to edit not found", "message can't be edited")
            if not (gone and call.method == "editMessageText"):
                raise
        # The user deleted the message, and must still see what it was to say.
        anew = call.parameters | {"message_id": None}
        return await self._send(replace(call, method="sendMessage", parameters=anew))

    async def _request(self, call: Call) -> Any:
        if self._stopping:
            raise asyncio.CancelledError
        files = (
            {FILE_FIELDS[call.method]: InputFile(call.file, call.file_name)} if call.file else {}
        )
        self._under_way += 1
        try:
            result = await self._bot.do_api_request(call.method, call.parameters | files)
        except TelegramError as error:
            metrics.CALLS.labels(call.method, type(error).__name__).inc()
            raise
        finally:
            self._under_way -= 1
        metrics.CALLS.labels(call.method, "ok").inc()
        self._successes += 1
        return result


def _says(error: TelegramError, *phrases: str) -> bool:
    return any(phrase in error.message.lower() for phrase in phrases)
