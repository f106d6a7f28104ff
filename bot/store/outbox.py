"""Bot API calls that are committed and not yet made."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from datetime import datetime

from sqlalchemy import ARRAY, BigInteger, all_, bindparam, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store import locks
from bot.store.base import FRESH_IDS, Base, Json, Numbered

# No method of the Bot API: it stands for the calls that a report will turn out to be.
REPORT = "report"


@dataclass
class Call:
    method: str
    parameters: Json
    # Messages to one chat go out in order. Calls that are no message have no chat.
    chat_id: int | None = None
    broadcast: bool = False
    # Messages with the same label overwrite one another in the chat, as progress does.
    label: str | None = None
    file_name: str | None = None
    file: bytes | None = None
    # A `getFile` call fetches the file for this job.
    job_id: int | None = None
    # The message asks this step of this attempt, which is told when it has been delivered.
    attempt_id: int | None = None
    step: int | None = None


class OutboxEntry(Numbered):
    """A stored `Call`."""

    __tablename__ = "outbox"
    __table_args__ = FRESH_IDS

    method: Mapped[str]
    parameters: Mapped[Json]
    chat_id: Mapped[int | None] = mapped_column(BigInteger)
    broadcast: Mapped[bool]
    label: Mapped[str | None]
    file_name: Mapped[str | None]
    file: Mapped[bytes | None]
    job_id: Mapped[int | None]
    attempt_id: Mapped[int | None]
    step: Mapped[int | None]


class LabelledMessage(Base):
    __tablename__ = "labelled_messages"

    label: Mapped[str] = mapped_column(primary_key=True)
    message_id: Mapped[int] = mapped_column(BigInteger)
    poll_id: Mapped[str | None] = mapped_column(index=True)
    sent_at: Mapped[datetime]


_ADD = insert(OutboxEntry)
_ALL = select(OutboxEntry.id, *(getattr(OutboxEntry, field.name) for field in fields(Call)))
_AFTER = _ALL.where(OutboxEntry.id > bindparam("last")).order_by(OutboxEntry.id)
_EXCEPT = _ALL.where(OutboxEntry.id != all_(bindparam("ids", type_=ARRAY(BigInteger)))).order_by(
    OutboxEntry.id
)
_REMOVE = delete(OutboxEntry).where(OutboxEntry.id.in_(bindparam("ids")))


async def add(session: AsyncSession, calls: Sequence[Call]) -> None:
    if calls:
        await (await session.connection()).execute(_ADD, [vars(call) for call in calls])
        await locks.wake_the_leader(session)


async def others(session: AsyncSession, known: Collection[int]) -> dict[int, Call]:
    """The entries that are not `known` from earlier readings, oldest first."""
    connection = await session.connection()
    if locks.is_shared(session):  # With several writers, a lower id can be committed later.
        rows = await connection.execute(_EXCEPT, {"ids": list(known)})
    else:
        rows = await connection.execute(_AFTER, {"last": max(known, default=0)})
    return {entry_id: Call(*values) for entry_id, *values in rows}


async def remove(session: AsyncSession, entry_ids: Collection[int]) -> None:
    await (await session.connection()).execute(_REMOVE, {"ids": list(entry_ids)})


async def size(session: AsyncSession) -> int:
    return await session.scalar(select(func.count(OutboxEntry.id))) or 0
