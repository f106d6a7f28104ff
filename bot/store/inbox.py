"""Everything that the bot has yet to react to: Telegram's updates and its own events."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Index,
    String,
    bindparam,
    delete,
    exists,
    func,
    literal_column,
    select,
    text,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, aliased, mapped_column

from bot.store.base import FRESH_IDS, Json, Numbered, UtcTime
from bot.store.outbox import OutboxEntry

# Telegram repeats an update for at most a day, and may reuse its id after a quiet week.
REMEMBERED_FOR = timedelta(days=2)
BATCH_SIZE = 100
FOLLOWERS = 20
# An answer can overtake the receipt for its question, and then waits for it.
RECEIPT_AWAITED = timedelta(seconds=2)


class Topic(StrEnum):
    UPDATE = auto()
    JOB_NEWS = auto()
    PASTE_QUIET = auto()
    VERDICT_OVERDUE = auto()
    ASSIGNMENT_TIME = auto()
    PRACTICE_TIME = auto()


# Someone is looking at their screen for these, so a backlog holds them up only briefly.
_AWAITED = (Topic.JOB_NEWS, Topic.VERDICT_OVERDUE)
AWAITED_HELD_FOR = timedelta(seconds=5)


def _index_where(condition: str, name: str, *columns: str) -> Index:
    where = text(condition)
    return Index(f"ix_inbox_{name}", *columns, sqlite_where=where, postgresql_where=where)


class InboxEntry(Numbered):
    __tablename__ = "inbox"
    __table_args__ = (
        _index_where("handled_at IS NULL AND topic = 'update'", "updates", "sender_id", "id"),
        _index_where("handled_at IS NULL AND topic != 'update'", "events", "due_at"),
        _index_where("handled_at IS NOT NULL", "handled", "handled_at"),
        FRESH_IDS,
    )

    topic: Mapped[Topic]
    update_id: Mapped[int | None] = mapped_column(BigInteger, unique=True)
    sender_id: Mapped[int | None] = mapped_column(BigInteger)  # of an update, until it is handled
    payload: Mapped[Json | None]  # dropped once handled; kept if handling failed
    due_at: Mapped[datetime]  # for an update, when it arrived
    handled_at: Mapped[datetime | None]


class Entry(NamedTuple):
    """An entry that is being handled."""

    id: int
    topic: Topic
    sender_id: int | None
    payload: Json
    due_at: datetime


def is_id(value: object) -> bool:
    return type(value) is int and abs(value) < 2**63


def _sender_of(update: Json) -> int | None:
    for content in update.values():
        match content:
            case {"from": {"id": int(sender_id)}} if is_id(sender_id):
                return sender_id
    return None


_ADD_NEW = {
    "sqlite": sqlite.insert(InboxEntry).on_conflict_do_nothing(),
    "postgresql": postgresql.insert(InboxEntry).on_conflict_do_nothing(),
}


async def add_updates(session: AsyncSession, updates: Sequence[Json], now: datetime) -> None:
    """Store those of `updates` that have not been seen before."""
    rows = [
        {"update_id": each["update_id"], "sender_id": _sender_of(each), "payload": each}
        | {"topic": Topic.UPDATE, "due_at": now}
        for each in sorted(updates, key=lambda each: each["update_id"])
    ]
    connection = await session.connection()
    await connection.execute(_ADD_NEW[connection.dialect.name], rows)


def add_event(
    session: AsyncSession, topic: Topic, *, person_id: int, subject_id: int, due_at: datetime
) -> None:
    payload = {"person_id": person_id, "subject_id": subject_id}
    session.add(InboxEntry(topic=topic, payload=payload, due_at=due_at))


_other = aliased(InboxEntry)
# As the indexes spell it. Or each look at the inbox would read two days of handled entries.
_UPDATE = literal_column("'update'", String)
_WAITING_UPDATE = _other.handled_at.is_(None) & (_other.topic == _UPDATE)
# Updates with no sender, the totals of polls, are one queue.
_HEADS = select(func.min(_other.id)).where(_WAITING_UPDATE).group_by(_other.sender_id)
# An answer that was sent in time is taken before its deadline's event.
_EVENTS = (
    InboxEntry.topic != _UPDATE,
    InboxEntry.due_at <= bindparam("now"),
    ~exists().where(
        _WAITING_UPDATE,
        (_other.due_at <= InboxEntry.due_at)
        | (_other.due_at <= bindparam("caught_up_at", type_=UtcTime)),
    ),
)
_CLAIM = (
    select(*(getattr(InboxEntry, field) for field in Entry._fields))
    .where(InboxEntry.handled_at.is_(None))
    .limit(BATCH_SIZE)
    .with_for_update(skip_locked=True)
)
_NO_RECEIPT_AWAITED = (
    InboxEntry.sender_id.not_in(select(OutboxEntry.chat_id).where(OutboxEntry.attempt_id > 0))
    | InboxEntry.sender_id.is_(None)
    | (InboxEntry.due_at < bindparam("overdue"))
)
_CLAIM_UPDATES = _CLAIM.where(InboxEntry.id.in_(_HEADS), _NO_RECEIPT_AWAITED).order_by(
    InboxEntry.id
)
_CLAIM_THESE = _CLAIM.where(InboxEntry.id.in_(bindparam("ids"))).order_by(InboxEntry.id)
_CLAIM_FROM = (
    _CLAIM.where(InboxEntry.topic == _UPDATE, InboxEntry.sender_id.in_(bindparam("ids")))
    .order_by(InboxEntry.id)
    .limit(FOLLOWERS)
)
_DUE_EVENTS = (
    select(InboxEntry.id)
    .where(InboxEntry.handled_at.is_(None), *_EVENTS)
    .order_by(InboxEntry.due_at, InboxEntry.id)
    .limit(BATCH_SIZE)
)
_ANY_UPDATE = select(exists().where(_WAITING_UPDATE))
_SET_ASIDE = (
    update(InboxEntry)
    .where(InboxEntry.id.in_(bindparam("ids")))
    .values(handled_at=bindparam("now"), sender_id=None)
)
_FINISH = _SET_ASIDE.values(payload=None)


async def claim_updates(session: AsyncSession, now: datetime) -> list[Entry]:
    """Each sender's oldest update, locked. While another bot holds it, their next ones wait.

    An update is due whatever the clock says: a clock set back must not hold it or reorder it.
    """
    connection = await session.connection()
    rows = await connection.execute(_CLAIM_UPDATES, {"overdue": now - RECEIPT_AWAITED})
    return [Entry(*row) for row in rows]


async def claim(session: AsyncSession, ids: Collection[int]) -> list[Entry]:
    """Those of these entries that still wait, locked."""
    connection = await session.connection()
    return [Entry(*row) for row in await connection.execute(_CLAIM_THESE, {"ids": list(ids)})]


async def claim_from(session: AsyncSession, sender_ids: Collection[int]) -> list[Entry]:
    """These senders' updates in order. Only for a transaction that has the turn alone."""
    rows = await (await session.connection()).execute(_CLAIM_FROM, {"ids": list(sender_ids)})
    return [Entry(*row) for row in rows]


async def due_events(
    session: AsyncSession, now: datetime, caught_up_at: datetime | None
) -> list[int]:
    """`caught_up_at` is when all that was sent during the last outage had come in, if it has."""
    if caught_up_at:
        return list(await session.scalars(_DUE_EVENTS, {"now": now, "caught_up_at": caught_up_at}))
    values = {"now": now - AWAITED_HELD_FOR, "caught_up_at": now}
    return list(await session.scalars(_DUE_EVENTS.where(InboxEntry.topic.in_(_AWAITED)), values))


async def finish(session: AsyncSession, ids: Collection[int], now: datetime) -> None:
    await (await session.connection()).execute(_FINISH, {"ids": list(ids), "now": now})


async def set_aside(session: AsyncSession, entry_id: int, now: datetime) -> None:
    await (await session.connection()).execute(_SET_ASIDE, {"ids": [entry_id], "now": now})


async def any_update_waits(session: AsyncSession) -> bool:
    return bool(await (await session.connection()).scalar(_ANY_UPDATE))


async def backlog(session: AsyncSession) -> tuple[int, datetime | None]:
    """How many updates wait, and since when."""
    query = select(func.count(), func.min(_other.due_at)).where(_WAITING_UPDATE)
    count, since = (await session.execute(query)).one()
    return count, since


async def prune(session: AsyncSession, now: datetime) -> None:
    await session.execute(delete(InboxEntry).where(InboxEntry.handled_at < now - REMEMBERED_FOR))
