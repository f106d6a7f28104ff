"""Make the outbox's calls: in order for each chat, and within Telegram's rates.

An entry is removed after its call, so a crash or a time-out can repeat a message but not lose it.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from sqlalchemy.ext.asyncio import AsyncSession
from telegram import Bot

from bot.clock import Clock, is_set_within
from bot.store import outbox, receipts
from bot.store.base import Json
from bot.store.database import Database
from bot.store.outbox import Call
from bot.transport.caller import Caller, Reporter
from bot.transport.pace import Pace
from bot.transport.retry import persistently, write_persistently

REMOVED_AT_ONCE = 500
# Calls that end within this time are removed in one commit.
GATHER_SECONDS = 0.01
LOOK_EVERY_SECONDS = 1
STOPPING_SECONDS = 3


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
        self._caller = Caller(bot, database, pace, reporter, clock, self._is_urgent)
        self._database = database
        self._pace = pace
        self._clock = clock
        self._receipts_noted = receipts_noted
        self._receipts: dict[int, Json] = {}
        self._known: set[int] = set()
        self._chats: dict[int, deque[tuple[int, Call]]] = {}
        self._done: list[int] = []
        self._some_done = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._crash: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def run(self, news: asyncio.Event) -> None:
        """Send until cancelled. Calls under way may then finish, so that none is repeated."""
        reading = self._start(self._keep_reading(news))
        self._start(self._keep_clearing())
        try:
            await self._crash
        finally:
            self._caller.stopping = True
            reading.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(STOPPING_SECONDS):
                    while self._caller.under_way or self._done:  # noqa: ASYNC110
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

        await write_persistently("noting what was sent", self._database, clear)
        if delivered:
            self._receipts_noted()

    def _is_urgent(self, chat_id: int) -> bool:
        return any(not call.broadcast for _, call in self._chats[chat_id])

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
        message = await self._caller.make(call)
        if message and call.attempt_id:
            self._receipts[entry_id] = receipts.receipt(call, message, self._clock())
        self._done.append(entry_id)
        self._some_done.set()
