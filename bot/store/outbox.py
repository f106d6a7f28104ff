"""Bot API calls that are committed and not yet made."""

from collections.abc import Collection, Sequence

from sqlalchemy import BigInteger, delete, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import FRESH_IDS, Base, Json, Numbered


class OutboxEntry(Numbered):
    __tablename__ = "outbox"
    __table_args__ = FRESH_IDS

    method: Mapped[str]
    parameters: Mapped[Json]
    # Messages to one chat go out in order. Calls that are no message have no chat.
    chat_id: Mapped[int | None] = mapped_column(BigInteger)
    broadcast: Mapped[bool] = mapped_column(default=False)
    # Messages with the same label overwrite one another in the chat, as progress does.
    label: Mapped[str | None]
    file_name: Mapped[str | None]
    file: Mapped[bytes | None]
    # A `getFile` call fetches the file for this job.
    job_id: Mapped[int | None]


class LabelledMessage(Base):
    __tablename__ = "labelled_messages"

    label: Mapped[str] = mapped_column(primary_key=True)
    message_id: Mapped[int] = mapped_column(BigInteger)
    poll_id: Mapped[str | None] = mapped_column(index=True)


async def entries_after(session: AsyncSession, entry_id: int) -> Sequence[OutboxEntry]:
    query = select(OutboxEntry).where(OutboxEntry.id > entry_id).order_by(OutboxEntry.id)
    return (await session.scalars(query)).all()


async def remove(session: AsyncSession, entry_ids: Collection[int]) -> None:
    await session.execute(delete(OutboxEntry).where(OutboxEntry.id.in_(entry_ids)))
