"""Everything that the bot has yet to react to: Telegram's updates and its own events."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum, auto

from sqlalchemy import BigInteger, Index, delete, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import FRESH_IDS, Json, Numbered

# Telegram repeats an update for at most a day, and may reuse its id after a quiet week.
REMEMBERED_FOR = timedelta(days=2)


class Topic(StrEnum):
    UPDATE = auto()
    JOB_NEWS = auto()
    PASTE_QUIET = auto()
    VERDICT_OVERDUE = auto()
    ASSIGNMENT_TIME = auto()
    PRACTICE_TIME = auto()


class InboxEntry(Numbered):
    __tablename__ = "inbox"
    __table_args__ = (Index(None, "handled_at", "due_at"), FRESH_IDS)

    topic: Mapped[Topic]
    update_id: Mapped[int | None] = mapped_column(BigInteger, unique=True)
    payload: Mapped[Json | None]  # dropped once handled; kept if handling failed
    due_at: Mapped[datetime]  # for an update, when it arrived
    handled_at: Mapped[datetime | None]


async def add_updates(session: AsyncSession, updates: Sequence[Json], now: datetime) -> None:
    """Store those of `updates` that have not been seen before."""
    await session.execute(delete(InboxEntry).where(InboxEntry.handled_at < now - REMEMBERED_FOR))
    by_id = {update["update_id"]: update for update in updates}
    seen = set(
        await session.scalars(select(InboxEntry.update_id).where(InboxEntry.update_id.in_(by_id)))
    )
    session.add_all(
        InboxEntry(topic=Topic.UPDATE, update_id=update_id, payload=update, due_at=now)
        for update_id, update in by_id.items()
        if update_id not in seen
    )


def add_event(
    session: AsyncSession, topic: Topic, *, person_id: int, subject_id: int, due_at: datetime
) -> None:
    payload = {"person_id": person_id, "subject_id": subject_id}
    session.add(InboxEntry(topic=topic, payload=payload, due_at=due_at))


async def waiting(
    session: AsyncSession, events_until: datetime | None, limit: int
) -> Sequence[InboxEntry]:
    """Updates come first, so that an answer sent in time is taken before its deadline's event."""
    # An update is due whatever the clock says: a clock set back must not hold it or reorder it.
    is_update = InboxEntry.topic == Topic.UPDATE
    due = is_update | (InboxEntry.due_at <= events_until) if events_until else is_update
    query = select(InboxEntry).where(InboxEntry.handled_at.is_(None), due)
    return (await session.scalars(query.order_by(~is_update, InboxEntry.id).limit(limit))).all()
