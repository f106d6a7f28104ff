"""Queries on what a learner is to practise."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import Select, delete, exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from bot.store.tables.material import Item, ItemSet
from bot.store.tables.work import Answer, Memory, Purpose


def outdated_items(person_id: int) -> Select[int]:
    """Items that the person has answered since their memory was last worked out."""
    return (
        select(Answer.item_id)
        .outerjoin(Memory, (Memory.person_id == person_id) & (Memory.item_id == Answer.item_id))
        .where(Answer.person_id == person_id, Answer.purpose != Purpose.TRIAL)
        .where(Answer.id > func.coalesce(Memory.last_answer_id, 0))
        .correlate(None)
    )


async def drop_outdated(session: AsyncSession, person_id: int) -> None:
    outdated = Memory.item_id.in_(outdated_items(person_id))
    await session.execute(delete(Memory).where(Memory.person_id == person_id, outdated))


async def drop_for_item(session: AsyncSession, item_id: int, key: str | None) -> None:
    """Everyone's memory of the item, or that of those who typed the response `key`."""
    query = delete(Memory).where(Memory.item_id == item_id)
    if key is not None:
        typed_it = select(Answer.person_id).filter_by(item_id=item_id, response_key=key)
        query = query.where(Memory.person_id.in_(typed_it))
    await session.execute(query)


async def schedule(
    session: AsyncSession, person_id: int, hidden_sets: Collection[int]
) -> list[tuple[int, datetime, bool]]:
    """Item, due time and whether it is learned, the most overdue first."""
    # A version whose options alone were changed is still worth practising.
    current = aliased(Item)
    still_asked = exists().where(
        *(current.set_id == Item.set_id, current.number == Item.number, ~current.retired),
        *(current.prompt == Item.prompt, current.answer == Item.answer),
    )
    query = (
        select(Memory.item_id, Memory.due_at, Memory.learned)
        .join(Item)
        .join(ItemSet)
        .where(Memory.person_id == person_id, Item.set_id.not_in(hidden_sets))
        .where(~Item.void, ~Item.retired | (still_asked & ~ItemSet.personal))
        .order_by(Memory.due_at, Item.id)
    )
    return [(item, due, learned) for item, due, learned in await session.execute(query) if due]


async def unseen_own_cards(session: AsyncSession, person_id: int) -> list[int]:
    seen = exists().where(Memory.person_id == person_id, Memory.item_id == Item.id)
    query = (
        select(Item.id)
        .join(ItemSet)
        .where(ItemSet.owner_id == person_id, ItemSet.personal, ~Item.retired, ~seen)
        .order_by(ItemSet.id.desc(), Item.number)
    )
    return list(await session.scalars(query))


async def may_have_any(session: AsyncSession, person_id: int) -> bool:
    """Has the person answered anything, or made a list? Far quicker than their schedule."""
    answered = exists().where(Answer.person_id == person_id)
    has_list = exists().where(ItemSet.owner_id == person_id, ItemSet.personal)
    return bool(await session.scalar(select(answered | has_list)))
