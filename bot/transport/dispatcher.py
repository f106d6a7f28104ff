"""Hand the inbox to the handlers: each person's updates in order, and many in one commit."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Protocol

from sqlalchemy.ext.asyncio import AsyncSession

from bot.clock import Clock, is_set_within
from bot.store import inbox, locks, outbox
from bot.store.database import Database
from bot.store.faults import will_pass
from bot.store.inbox import Entry, Topic
from bot.store.outbox import Call
from bot.store.together import together
from bot.transport import metrics
from bot.transport.limits import Limits
from bot.transport.retry import persistently
from engine.errors import InputError

# Timed events, and news from a worker elsewhere, come with no wake-up call.
LOOK_EVERY_SECONDS = 0.1
# After so long on other entries, answers get their turn again.
OTHERS_SECONDS = 0.03

log = logging.getLogger(__name__)


class Handlers(Protocol):
    async def answers_among(
        self, session: AsyncSession, entries: Sequence[Entry]
    ) -> list[Entry]: ...

    async def handle(self, session: AsyncSession, entry: Entry, now: datetime) -> list[Call]: ...

    async def explain(
        self, session: AsyncSession, entry: Entry, error: Exception
    ) -> list[Call]: ...


class _SomeFailed(Exception):
    def __init__(self, others: set[int]) -> None:
        self.others = others


class Dispatcher:
    def __init__(
        self,
        database: Database,
        handlers: Handlers,
        limits: Limits,
        clock: Clock,
        committed: Callable[[], None],
    ) -> None:
        self._database = database
        self._handlers = handlers
        self._limits = limits
        self._clock = clock
        self._committed = committed
        self._woken = asyncio.Event()
        self._look_at = 0.0
        # Timed events wait until all that was sent during an outage has come in.
        self.caught_up_at: datetime | None = None

    def wake(self) -> None:
        self._woken.set()

    def wake_for_events(self) -> None:
        self._look_at = 0
        self.wake()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            if not await persistently("handling updates", self._handle_waiting):
                await is_set_within(self._woken, LOOK_EVERY_SECONDS)

    async def _handle_waiting(self) -> bool:
        """Says whether more may be waiting."""
        only: set[int] | None = None
        while True:
            try:
                others, more = await self._handle_answers(only)
                break
            except _SomeFailed as failure:
                only = failure.others
        others += await self._due_events()
        if others:
            await self._handle_others(others)
        return more or bool(others)

    async def _handle_answers(self, only: set[int] | None) -> tuple[list[int], bool]:
        """Take the answers together, with no savepoints.

        Gives the ids of the other updates, and whether more wait. If an answer fails, all are
        undone. It is then among the others, and the rest are taken again.
        """
        async with self._database.write() as session:
            await locks.beside_others(session)
            entries = await inbox.claim_updates(session, self._clock())
            await locks.lock_people(session, [e.sender_id for e in entries if e.sender_id])
            allowed = [
                entry
                for entry in entries
                if not self._limits.refusal(entry) and (only is None or entry.id in only)
            ]
            if answers := await self._handlers.answers_among(session, allowed):
                await self._take_together(session, answers)
            more = bool(answers) and await inbox.any_update_waits(session)
        self._report([(entry, "done") for entry in answers])
        taken = {entry.id for entry in answers}
        return [entry.id for entry in entries if entry.id not in taken], more

    async def _take_together(self, session: AsyncSession, answers: list[Entry]) -> None:
        now = self._clock()
        turns = [partial(self._handlers.handle, session, entry, now) for entry in answers]
        try:
            results = await together(session, turns)
            done = {e.id: r for e, r in zip(answers, results, strict=True) if isinstance(r, list)}
            if len(done) == len(answers):
                await session.flush()
                await outbox.add(session, [call for calls in done.values() for call in calls])
                await inbox.finish(session, done, now)
                return
        except Exception as error:
            if will_pass(error):
                raise
            done = {}  # A shared statement failed, and any of them may be the cause.
        raise _SomeFailed(set(done))

    async def _due_events(self) -> list[int]:
        if time.monotonic() < self._look_at:
            return []
        self._look_at = time.monotonic() + LOOK_EVERY_SECONDS / 2
        async with self._database.read() as session:
            due = await inbox.due_events(session, self._clock(), self.caught_up_at)
        if due:
            self._look_at = 0
        return due

    async def _handle_others(self, ids: list[int]) -> None:
        handled: list[tuple[Entry, str]] = []
        async with self._database.write() as session:
            await locks.alone(session)
            until = time.monotonic() + OTHERS_SECONDS

            async def handle(entries: list[Entry]) -> None:
                for entry in entries:
                    if not handled or time.monotonic() < until:
                        handled.append((entry, await self._handle_alone(session, entry)))
                        session.expunge_all()  # A deletion's cascade leaves loaded rows stale.

            await handle(await inbox.claim(session, sorted(ids)[: inbox.BATCH_SIZE]))
            # The parts of a long paste, or a flood, need not have a commit each.
            senders = [entry.sender_id for entry, _ in handled if entry.sender_id]
            if senders and time.monotonic() < until:
                await handle(await inbox.claim_from(session, senders))
        self._report(handled)

    async def _handle_alone(self, session: AsyncSession, entry: Entry) -> str:
        """Apply one entry whole or not at all, and name the outcome."""
        now = self._clock()
        if refusal := self._limits.refusal(entry):
            if not refusal.quiet:
                await outbox.add(session, await self._handlers.explain(session, entry, refusal))
            await inbox.finish(session, [entry.id], now)
            return "over_limit"
        try:
            async with session.begin_nested():
                await outbox.add(session, await self._handlers.handle(session, entry, now))
        except Exception as error:
            if will_pass(error):
                raise
            await outbox.add(session, await self._handlers.explain(session, entry, error))
            if not isinstance(error, InputError):
                log.exception("Inbox entry %s failed and is set aside", entry.id)
                await inbox.set_aside(session, entry.id, now)
                return "set_aside"
        await inbox.finish(session, [entry.id], now)
        return "done"

    def _report(self, handled: list[tuple[Entry, str]]) -> None:
        if handled:
            self._committed()
        now = self._clock()
        for entry, outcome in handled:
            metrics.HANDLED.labels(outcome).inc()
            if entry.topic is Topic.UPDATE:
                metrics.WAITED.observe((now - entry.due_at).total_seconds())
