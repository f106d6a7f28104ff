"""Which message carried a question, and when: what was typed before that is not its answer."""

from collections.abc import Collection
from datetime import UTC, datetime

from sqlalchemy import bindparam, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.base import Json
from bot.store.outbox import Call
from bot.store.tables.work import Attempt

_NOTE = update(Attempt).where(
    Attempt.id == bindparam("attempt"),
    Attempt.step == bindparam("asked_step"),
    Attempt.message_id.is_(None),
)


def receipt(call: Call, message: Json, now: datetime) -> Json:
    """`message` is Telegram's reply to the call."""
    date = message.get("edit_date") or message.get("date")
    return {
        "attempt": call.attempt_id,
        "asked_step": call.step,
        "message_id": message["message_id"],
        "posted_at": datetime.fromtimestamp(date, UTC) if date else None,
        "shown_at": now,
    }


async def note(session: AsyncSession, receipts: Collection[Json]) -> None:
    if receipts:
        in_order = sorted(receipts, key=lambda each: each["attempt"])  # Against deadlocks.
        await (await session.connection()).execute(_NOTE, in_order)
