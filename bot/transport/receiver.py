"""Long polling that commits each update before acknowledging it.

python-telegram-bot's own updater acknowledges first, so a crash would lose answers.
"""

from collections.abc import Callable
from functools import partial

from telegram import Bot, Update

from bot.clock import Clock
from bot.store import inbox
from bot.store.base import Json
from bot.store.database import Database
from bot.transport.backend import TIMEOUT_SECONDS
from bot.transport.retry import persistently

POLL_SECONDS = 25
WANTED = [
    Update.MESSAGE,
    Update.EDITED_MESSAGE,
    Update.CALLBACK_QUERY,
    Update.MY_CHAT_MEMBER,
    Update.POLL,
]


async def receive(bot: Bot, database: Database, clock: Clock, stored: Callable[[], None]) -> None:
    async def poll(offset: int | None) -> int | None:
        # Raw JSON, so that an update which the library cannot parse blocks no other.
        updates: list[Json] = await bot.do_api_request(
            "getUpdates",
            {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": WANTED},
            read_timeout=POLL_SECONDS + TIMEOUT_SECONDS,
        )
        if not updates:
            return None  # Ids may restart lower, so an offset is not kept once it has served.
        arrived_at = clock()
        async with database.write() as session:
            await inbox.add_updates(session, updates, arrived_at)
        stored()
        return int(updates[-1]["update_id"]) + 1

    offset = None
    while True:
        offset = await persistently("receiving", partial(poll, offset))
