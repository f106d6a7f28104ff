"""Taking updates in, by long polling or from the webhook. Each is committed, then acknowledged.

python-telegram-bot's own updater acknowledges first, so a crash would lose answers.
"""

import asyncio
import logging
import time
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial

from telegram import Bot, Update
from telegram.constants import PollingLimit, WebhookLimit
from telegram.error import BadRequest, TelegramError

from bot.clock import Clock, is_set_within
from bot.store import inbox
from bot.store.base import Json
from bot.store.database import Database
from bot.transport import metrics
from bot.transport.dispatcher import Dispatcher
from bot.transport.retry import persistently
from engine.errors import SetupError

POLL_SECONDS = 25
PRUNE_EVERY = timedelta(minutes=1)
# Telegram waits up to two minutes before it tries a webhook again.
LONGEST_CATCHING_UP_SECONDS = 150
CHECK_WEBHOOK_EVERY_SECONDS = 30
WANTED = [
    Update.MESSAGE,
    Update.EDITED_MESSAGE,
    Update.CALLBACK_QUERY,
    Update.MY_CHAT_MEMBER,
    Update.POLL,
]

log = logging.getLogger(__name__)


@dataclass
class _Batch:
    arrived_at: datetime
    updates: list[Json] = field(default_factory=list)
    stored: bool = False


class Receiver:
    def __init__(self, bot: Bot, database: Database, clock: Clock, dispatcher: Dispatcher) -> None:
        self._bot = bot
        self._database = database
        self._clock = clock
        self._dispatcher = dispatcher
        self._open: _Batch | None = None
        self._storing = asyncio.Lock()
        self._pruned_at: datetime | None = None
        self._webhook_failed_at: datetime | None = None
        self._fell_behind = asyncio.Event()

    async def take(self, updates: list[Json]) -> None:
        """Return once they are committed. Those that come during a commit share the next."""
        metrics.RECEIVED.inc(len(updates))
        batch = self._open = self._open or _Batch(self._clock())
        batch.updates += updates
        async with self._storing:
            if batch.stored:
                return
            if batch is self._open:
                self._open = None
            try:
                await self._store(batch)
            except Exception:
                self._dispatcher.caught_up_at = None
                self._fell_behind.set()
                raise
            batch.stored = True
        self._dispatcher.wake()

    async def _store(self, batch: _Batch) -> None:
        now = self._clock()
        # Before the update, which may reuse an id from before a quiet week.
        prune = self._pruned_at is None or abs(now - self._pruned_at) > PRUNE_EVERY
        async with self._database.write() as session:
            if prune:
                await inbox.prune(session, now)
            await inbox.add_updates(session, batch.updates, batch.arrived_at)
        if prune:
            self._pruned_at = now

    def _note_caught_up(self) -> None:
        self._dispatcher.caught_up_at = self._dispatcher.caught_up_at or self._clock()

    async def poll(self) -> None:
        try:
            await persistently("receiving", self._bot.delete_webhook)
            offset = None
            while True:
                offset = await persistently("receiving", partial(self._poll_once, offset))
        finally:
            self._dispatcher.caught_up_at = None

    async def _poll_once(self, offset: int | None) -> int | None:
        wait = POLL_SECONDS if self._dispatcher.caught_up_at else 0
        try:
            # Raw JSON, so that an update which the library cannot parse blocks no other.
            updates: list[Json] = await self._bot.do_api_request(
                "getUpdates",
                {"offset": offset, "timeout": wait, "allowed_updates": WANTED},
                read_timeout=wait + (self._bot.request.read_timeout or 0),
            )
        except TelegramError:
            self._dispatcher.caught_up_at = None
            raise
        if updates:
            await self.take(updates)
        if len(updates) < PollingLimit.MAX_LIMIT:
            self._note_caught_up()
        # Ids may restart lower, so an offset is not kept once it has served.
        return max((int(update["update_id"]) + 1 for update in updates), default=None)

    async def subscribe(self, url: str, secret: str) -> None:
        """Set the webhook, and from then on find out when a backlog has come in."""

        async def set_webhook() -> None:
            try:
                await self._bot.set_webhook(
                    url,
                    secret_token=secret,
                    allowed_updates=WANTED,
                    # Each waits for its commit, so this is how many can share one.
                    max_connections=WebhookLimit.MAX_CONNECTIONS_LIMIT,
                )
            except BadRequest as refusal:
                raise SetupError(f"Telegram refused CLOZEBOT_WEBHOOK_URL: {refusal}.") from None

        await persistently("receiving", set_webhook)
        while True:
            self._fell_behind.clear()
            until = time.monotonic() + LONGEST_CATCHING_UP_SECONDS
            while await self._has_backlog() and time.monotonic() < until:  # noqa: ASYNC110
                await asyncio.sleep(1)
            if not self._fell_behind.is_set():
                self._note_caught_up()
            while not await is_set_within(self._fell_behind, CHECK_WEBHOOK_EVERY_SECONDS):
                await self._has_backlog()

    async def _has_backlog(self) -> bool:
        """Also logs why Telegram cannot deliver, which only Telegram knows."""
        info = await persistently("receiving", self._bot.get_webhook_info)
        if info.pending_update_count and info.last_error_date not in (
            None,
            self._webhook_failed_at,
        ):
            log.warning(
                "Telegram cannot deliver to CLOZEBOT_WEBHOOK_URL: %s. Check the proxy in front",
                info.last_error_message,
            )
        self._webhook_failed_at = info.last_error_date
        return info.pending_update_count > 0
