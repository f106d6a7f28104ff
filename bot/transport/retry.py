"""Outlast faults that pass: a network that is down, a rate limit, a full disk."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TypeVar

from sqlalchemy.exc import InterfaceError, OperationalError
from telegram.error import (
    BadRequest,
    ChatMigrated,
    EndPointNotFound,
    Forbidden,
    RetryAfter,
    TelegramError,
)

from bot.transport.connection import TOKEN_REFUSED
from engine.errors import SetupError

T = TypeVar("T")

# The database's faults, as opposed to those of one statement.
DATABASE_FAULTS = (OperationalError, InterfaceError)
REFUSALS = (BadRequest, Forbidden, ChatMigrated)
FIRST_DELAY_SECONDS = 0.25
LONGEST_DELAY_SECONDS = 30.0

log = logging.getLogger(__name__)


async def persistently(what: str, step: Callable[[], Awaitable[T]]) -> T:
    """Repeat `step` until it works. Telegram's refusals are final, and are raised."""
    delay = FIRST_DELAY_SECONDS
    while True:
        try:
            return await step()
        except REFUSALS:
            raise
        except EndPointNotFound:  # How `do_api_request` reports a token that was revoked.
            raise SetupError(TOKEN_REFUSED) from None
        except RetryAfter as error:
            asked = error.retry_after
            wait = asked.total_seconds() if isinstance(asked, timedelta) else asked
            log.warning("Telegram asks to wait %s s before %s", wait, what)
        except (TelegramError, OSError, *DATABASE_FAULTS) as error:
            wait, delay = delay, min(delay * 2, LONGEST_DELAY_SECONDS)
            log.warning("Failed at %s, trying again in %s s: %s", what, wait, error)
        await asyncio.sleep(wait)
