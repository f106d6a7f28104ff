"""The updates that wait for the bot, and long polling for them."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from bot.demo import limits
from bot.demo.limits import Clock, Json, Refusal

_FIRST_UPDATE_ID = 700_000_001


class Changes:
    """Wakes whoever waits for something to happen in a chat or in the queue."""

    def __init__(self) -> None:
        self.count = 0
        self._happened = asyncio.Event()

    def announce(self) -> None:
        self.count += 1
        self._happened.set()
        self._happened = asyncio.Event()

    async def until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Whether the condition came to hold in time."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._happened.wait()
                return True
        return bool(condition())


@dataclass
class _Waiting:
    update: Json
    expires: float
    fetched: bool = False


class UpdateQueue:
    def __init__(self, clock: Clock, changes: Changes) -> None:
        self._clock = clock
        self._changes = changes
        self._waiting: list[_Waiting] = []
        self._next_id = _FIRST_UPDATE_ID
        self._allowed: list[str] = []
        self.polls = 0
        self._closed = False

    def __len__(self) -> int:
        return len(self._unexpired())

    def __contains__(self, update: Json) -> bool:
        waiting = next((each for each in self._waiting if each.update is update), None)
        return waiting is not None and waiting.expires > self._clock()

    def put(self, update: Json) -> Json:
        update = {"update_id": self._next_id, **update}
        self._next_id = max(self._next_id, update["update_id"] + 1)
        if not self._allowed or any(kind in update for kind in self._allowed):
            is_press = "callback_query" in update
            kept = limits.PRESS_KEPT_SECONDS if is_press else limits.UPDATE_KEPT_SECONDS
            self._waiting.append(_Waiting(update, self._clock() + kept))
        self._changes.announce()
        return update

    def allow(self, kinds: list[str] | None) -> None:
        """None keeps the last setting."""
        if kinds is not None:
            self._allowed = kinds

    def pending(self) -> list[Json]:
        return [waiting.update for waiting in self._unexpired()]

    def remove(self, update: Json) -> None:
        self._waiting = [waiting for waiting in self._waiting if waiting.update is not update]
        self._changes.announce()

    def shuffle(self, random: Random) -> None:
        """Within one poll's batch. Telegram never holds back an id that an offset could confirm."""
        batch = self._waiting[: limits.UPDATES_PER_POLL]
        self._waiting[: len(batch)] = random.sample(batch, len(batch))

    def restart_ids(self, first: int) -> None:
        """As Telegram may after a week without updates."""
        self._next_id = first

    def clear(self) -> None:
        self._waiting.clear()

    def close(self) -> None:
        """Let an open poll return, so that the server can stop."""
        self._closed = True
        self._changes.announce()

    async def poll(
        self, *, offset: int, limit: int, seconds: float, allowed: list[str] | None
    ) -> list[Json]:
        self.allow(allowed)
        self._acknowledge(offset)
        self.polls += 1
        this_poll = self.polls
        self._changes.announce()
        await self._changes.until(
            lambda: (
                (self._waiting and self._unexpired()) or self.polls != this_poll or self._closed
            ),
            seconds,
        )
        if self.polls != this_poll:
            raise Refusal(
                409,
                "Conflict: terminated by other getUpdates request; "
                "make sure that only one bot instance is running",
            )
        batch = self._unexpired()[: max(1, min(limit, limits.UPDATES_PER_POLL))]
        for waiting in batch:
            waiting.fetched = True
        return [waiting.update for waiting in batch]

    def _acknowledge(self, offset: int) -> None:
        if offset < 0:
            del self._waiting[:offset]
            return
        # A duplicate carries an old id, and must reach the bot before an offset can remove it.
        self._waiting = [
            waiting
            for waiting in self._waiting
            if not waiting.fetched or waiting.update["update_id"] >= offset
        ]

    def _unexpired(self) -> list[_Waiting]:
        now = self._clock()
        self._waiting = [waiting for waiting in self._waiting if waiting.expires > now]
        return self._waiting
