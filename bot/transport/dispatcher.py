"""Hand the inbox to the handlers in order, with one commit for all that is waiting."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from sqlalchemy.ext.asyncio import AsyncSession

from bot.clock import Clock
from bot.store import inbox
from bot.store.database import Database
from bot.store.inbox import InboxEntry
from bot.transport.retry import DATABASE_FAULTS, persistently
from engine.errors import InputError

BATCH_SIZE = 100
# The worker's news and timed events come with no wake-up call.
LOOK_EVERY_SECONDS = 0.1

log = logging.getLogger(__name__)


class Handlers(Protocol):
    async def handle(self, session: AsyncSession, entry: InboxEntry) -> None: ...

    async def explain(self, session: AsyncSession, entry: InboxEntry, error: Exception) -> None:
        """Tell the sender why `entry` had no effect."""


class Dispatcher:
    def __init__(
        self, database: Database, handlers: Handlers, clock: Clock, committed: Callable[[], None]
    ) -> None:
        self._database = database
        self._handlers = handlers
        self._clock = clock
        self._committed = committed
        self._woken = asyncio.Event()
        # Timed events wait until all that was sent during an outage has come in.
        self.caught_up = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            await persistently("handling updates", self._handle_waiting)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), LOOK_EVERY_SECONDS)

    async def _handle_waiting(self) -> None:
        self._woken.clear()
        async with self._database.write() as session:
            events_until = self._clock() if self.caught_up.is_set() else None
            entries = await inbox.waiting(session, events_until, BATCH_SIZE)
            failed = {entry.id for entry in entries if not await self._handle(session, entry)}
            for entry in entries:
                entry.handled_at = self._clock()
                if entry.id not in failed:
                    entry.payload = None
        if entries:
            self._committed()
        if len(entries) == BATCH_SIZE:
            self.wake()

    async def _handle(self, session: AsyncSession, entry: InboxEntry) -> bool:
        """Apply one entry whole or not at all. False means a fault of ours, not the sender's."""
        try:
            async with session.begin_nested():
                await self._handlers.handle(session, entry)
        except DATABASE_FAULTS:
            raise
        except Exception as error:
            await self._handlers.explain(session, entry, error)
            if not isinstance(error, InputError):
                log.exception("Inbox entry %s failed and is set aside", entry.id)
                return False
        return True
