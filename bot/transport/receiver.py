"""Long polling that commits each update before acknowledging it.

python-telegram-bot's own updater acknowledges first, so a crash would lose answers.
"""

from functools import partial

from telegram import Bot, Update
from telegram.constants import PollingLimit
from telegram.error import TelegramError

from bot.clock import Clock
from bot.store import inbox
from bot.store.base import Json
from bot.store.database import Database
from bot.transport.backend import TIMEOUT_SECONDS
from bot.transport.dispatcher import Dispatcher
from bot.transport.retry import persistently

POLL_SECONDS = 25
WANTED = [
    Update.MESSAGE,
    Update.EDITED_MESSAGE,
    Update.CALLBACK_QUERY,
    Update.MY_CHAT_MEMBER,
    Update.POLL,
]


async def receive(bot: Bot, database: Database, clock: Clock, dispatcher: Dispatcher) -> None:
    async def poll(offset: int | None) -> int | None:
        wait = POLL_SECONDS if dispatcher.caught_up.is_set() else 0
        try:
            # Raw JSON, so that an update which the library cannot parse blocks no other.
            updates: list[Json] = await bot.do_api_request(
                "getUpdates",
                {"offset": offset, "timeout": wait, "allowed_updates": WANTED},
                read_timeout=wait + TIMEOUT_SECONDS,
            )
        except TelegramError:
            dispatcher.caught_up.clear()
            raise
        if not updates:
            dispatcher.caught_up.set()
            return None  # Ids may restart lower, so an offset is not kept once it has served.
        arrived_at = clock()
        async with database.write() as session:
            await inbox.add_updates(session, updates, arrived_at)
        if len(updates) < PollingLimit.MAX_LIMIT:
            dispatcher.caught_up.set()
        dispatcher.wake()
        return int(updates[-1]["update_id"]) + 1

    offset = None
    while True:
        offset = await persistently("receiving", partial(poll, offset))
