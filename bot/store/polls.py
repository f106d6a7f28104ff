"""Anonymous quiz polls in group chats. Only their totals are known."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, exists, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column, relationship

from bot.store.base import FRESH_IDS, Numbered, part_of
from bot.store.outbox import LabelledMessage
from bot.store.tables.material import Item


class Poll(Numbered):
    __tablename__ = "polls"
    __table_args__ = FRESH_IDS

    item_id: Mapped[int] = part_of("items.id")
    label: Mapped[str] = mapped_column(unique=True)  # of its message
    options: Mapped[list[str]]
    votes: Mapped[list[int]]
    item: Mapped[Item] = relationship(lazy="joined")


async def with_telegram_id(session: AsyncSession, poll_id: str) -> Poll | None:
    query = select(Poll).join(LabelledMessage, LabelledMessage.label == Poll.label)
    found = await session.scalars(query.where(LabelledMessage.poll_id == poll_id))
    return found.unique().first()


async def of_set(session: AsyncSession, set_id: int) -> Sequence[Poll]:
    query = select(Poll).join(Item).where(Item.set_id == set_id).order_by(Poll.id)
    return (await session.scalars(query)).unique().all()


async def prune_labels(session: AsyncSession, before: datetime) -> None:
    """A label is kept while its message may be overwritten, or for as long as its poll is."""
    old = LabelledMessage.sent_at < before
    polled = exists().where(Poll.label == LabelledMessage.label)
    await session.execute(delete(LabelledMessage).where(old, ~polled))
