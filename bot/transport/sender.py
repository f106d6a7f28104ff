"""Make the outbox's calls: in order for each chat, and within Telegram's rates.

An entry is removed after its call, so a crash or a time-out can repeat a message but not lose it.
"""

import asyncio
import logging
from functools import partial
from typing import Any

from aiolimiter import AsyncLimiter
from telegram import Bot, InputFile
from telegram.error import ChatMigrated, Forbidden, TelegramError

from bot.clock import Clock
from bot.settings import Settings
from bot.store import outbox, people
from bot.store.base import Json
from bot.store.database import Database
from bot.store.outbox import LabelledMessage, OutboxEntry
from bot.transport.downloads import fetch_for_job
from bot.transport.retry import REFUSALS, persistently

# Telegram lets a short burst to one chat pass.
CHAT_BURST = 5
# The overall burst plus the steady rate must stay within the limit in any one second.
BURST_SHARE = 0.08
# Of a private chat's rate: with the burst, that is a group's 20 a minute.
GROUP_SHARE = 14 / 60
REMOVED_AT_ONCE = 500
FILE_FIELDS = {"sendPhoto": "photo", "sendDocument": "document"}

log = logging.getLogger(__name__)


def _limiter(burst: float, per_second: float) -> AsyncLimiter:
    return AsyncLimiter(burst, burst / per_second)


class Sender:
    def __init__(self, bot: Bot, database: Database, settings: Settings, clock: Clock) -> None:
        self._clock = clock
        self._bot = bot
        self._database = database
        rate = settings.messages_per_second
        self._overall = _limiter(max(1, rate * BURST_SHARE), rate * (1 - BURST_SHARE))
        self._chat_rate = settings.chat_messages_per_second
        # Broadcasts queue for the limiter one at a time, so replies pass them.
        self._broadcast_turn = asyncio.Lock()
        self._chats: dict[int, asyncio.Queue[OutboxEntry]] = {}
        self._done: list[int] = []
        self._last_taken = 0
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._woken.clear()
                await persistently("reading the outbox", partial(self._take_new, tasks))
                await persistently("clearing the outbox", self.remove_done)
                await self._woken.wait()

    async def remove_done(self) -> None:
        while done := self._done[:REMOVED_AT_ONCE]:
            async with self._database.write() as session:
                await outbox.remove(session, done)
            del self._done[: len(done)]

    async def _take_new(self, tasks: asyncio.TaskGroup) -> None:
        async with self._database.read() as session:
            entries = await outbox.entries_after(session, self._last_taken)
        for entry in entries:
            self._last_taken = entry.id
            if entry.chat_id is None:
                tasks.create_task(self._deliver(entry))
                continue
            if entry.chat_id not in self._chats:
                self._chats[entry.chat_id] = asyncio.Queue()
                tasks.create_task(self._serve_chat(entry.chat_id))
            self._chats[entry.chat_id].put_nowait(entry)

    async def _serve_chat(self, chat_id: int) -> None:
        queue = self._chats[chat_id]
        is_group = chat_id < 0
        limiter = _limiter(CHAT_BURST, self._chat_rate * (GROUP_SHARE if is_group else 1))
        while True:
            try:
                async with asyncio.timeout(limiter.time_period):
                    entry = await queue.get()
            except TimeoutError:
                if queue.empty():  # Idle for so long that the limiter has nothing to remember.
                    del self._chats[chat_id]
                    return
            else:
                await limiter.acquire()
                await self._deliver(entry)

    async def _deliver(self, entry: OutboxEntry) -> None:
        await persistently(entry.method, partial(self._try, entry))
        self._done.append(entry.id)
        self.wake()

    async def _try(self, entry: OutboxEntry) -> None:
        try:
            if entry.job_id:
                await fetch_for_job(self._bot, self._database, entry, self._clock)
            elif entry.label:
                await self._overwrite(entry, entry.label)
            else:
                await self._call(entry, entry.method, entry.parameters)
        except REFUSALS as refusal:
            if isinstance(refusal, Forbidden) and entry.chat_id:
                async with self._database.write() as session:
                    await people.mark_unreachable(session, entry.chat_id)
            elif not _says(refusal, "message is not modified", "query is too old"):
                log.warning("Telegram refused %s: %s", entry.method, refusal)

    async def _overwrite(self, entry: OutboxEntry, label: str) -> None:
        async with self._database.read() as session:
            earlier = await session.get(LabelledMessage, label)
        if earlier is None:
            sent = await self._call(entry, entry.method, entry.parameters)
        elif earlier.poll_id:
            return  # It went out just before a crash.
        else:
            edit = entry.parameters | {"message_id": earlier.message_id}
            sent = await self._call(entry, "editMessageText", edit)
        poll_id = sent.get("poll", {}).get("id")
        async with self._database.write() as session:
            await session.merge(
                LabelledMessage(label=label, message_id=sent["message_id"], poll_id=poll_id)
            )

    async def _call(self, entry: OutboxEntry, method: str, parameters: Json) -> Any:
        if entry.broadcast:
            async with self._broadcast_turn:
                await self._overall.acquire()
        elif entry.chat_id:
            await self._overall.acquire()
        files = {FILE_FIELDS[method]: InputFile(entry.file, entry.file_name)} if entry.file else {}
        try:
            return await self._bot.do_api_request(method, parameters | files)
        except ChatMigrated as moved:
            return await self._call(entry, method, parameters | {"chat_id": moved.new_chat_id})
        except REFUSALS as refusal:
            gone = _says(refusal, "message to edit not found", "message can't be edited")
            if not (gone and method == "editMessageText"):
                raise
        # The user deleted the message, and must still see what it was to say.
        return await self._call(entry, "sendMessage", parameters | {"message_id": None})


def _says(error: TelegramError, *phrases: str) -> bool:
    return any(phrase in error.message.lower() for phrase in phrases)
