"""Outlast faults that pass: a network that is down, a rate limit, a full disk."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from datetime import timedelta
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncSession
from telegram.error import Conflict, EndPointNotFound, RetryAfter, TelegramError

from bot.store.database import Database
from bot.store.faults import will_pass
from bot.transport import metrics
from engine.errors import SetupError

T = TypeVar("T")

TOKEN_REFUSED = "Telegram refused CLOZEBOT_TOKEN. Copy it again from @BotFather."
CONFLICT = "another program polls with this token or has set a webhook. Stop it, and restart this"
FIRST_DELAY_SECONDS = 0.25
LONGEST_DELAY_SECONDS = 30.0
# Presses expire while the bot cannot store them, so the database is tried more often.
LONGEST_DATABASE_DELAY_SECONDS = 2.0

# The steps of this process that are failing, and since when.
failing: dict[str, float] = {}

log = logging.getLogger(__name__)


def delays() -> Iterator[float]:
    delay = FIRST_DELAY_SECONDS
    while True:
        yield delay
        delay = min(delay * 2, LONGEST_DELAY_SECONDS)


def wait_after(what: str, error: Exception, delay: float) -> float:
    """Log the fault, and say how long to wait. A token that was revoked ends the bot."""
    # The library reports both 401 and 404 like this.
    if isinstance(error, EndPointNotFound) and "Unauthorized" in str(error.__cause__):
        raise SetupError(TOKEN_REFUSED) from None
    metrics.RETRIES.labels(what).inc()
    if isinstance(error, RetryAfter):
        asked = error.retry_after
        delay = asked.total_seconds() if isinstance(asked, timedelta) else asked
        log.warning("Telegram asks to wait %s s before %s", delay, what)
        return delay
    if not isinstance(error, TelegramError):
        delay = min(delay, LONGEST_DATABASE_DELAY_SECONDS)
    cause = CONFLICT if isinstance(error, Conflict) else error
    log.warning("Failed at %s, trying again in %s s: %s", what, delay, cause)
    return delay


def is_passing(error: BaseException) -> bool:
    if isinstance(error, BaseExceptionGroup):
        return all(map(is_passing, error.exceptions))
    return isinstance(error, TelegramError | OSError) or will_pass(error)


async def persistently(what: str, step: Callable[[], Awaitable[T]]) -> T:
    """Repeat `step` until it works."""
    waits = delays()
    try:
        while True:
            try:
                return await step()
            except Exception as error:
                if not is_passing(error):
                    raise
                failing.setdefault(what, time.monotonic())
                wait = wait_after(what, error, next(waits))
            await asyncio.sleep(wait)
    finally:
        failing.pop(what, None)


async def write_persistently(
    what: str, database: Database, change: Callable[[AsyncSession], Awaitable[object]]
) -> None:
    async def write() -> None:
        async with database.write() as session:
            await change(session)

    await persistently(what, write)


async def forever(what: str, task: Callable[[], Awaitable[None]]) -> None:
    """Start a task that has no end again after each fault that will pass."""
    while True:
        try:
            await task()
        except Exception as error:
            if not is_passing(error):
                raise
            await asyncio.sleep(wait_after(what, error, LONGEST_DATABASE_DELAY_SECONDS))
