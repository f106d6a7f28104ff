"""Queries on items, assignments and attempts."""

from collections.abc import Sequence

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.tables import Assignment, Attempt, Item, ItemSet, Member, Option
from engine.items import Card


async def all_sets(session: AsyncSession) -> Sequence[ItemSet]:
    return (await session.scalars(select(ItemSet).order_by(ItemSet.id))).all()


async def items_of(session: AsyncSession, set_id: int) -> Sequence[Item]:
    query = select(Item).where(Item.set_id == set_id).order_by(Item.number)
    return (await session.scalars(query)).unique().all()


async def item_numbered(session: AsyncSession, set_id: int, number: int) -> Item | None:
    query = select(Item).filter_by(set_id=set_id, number=number)
    return (await session.scalars(query)).unique().one_or_none()


async def option_texts(session: AsyncSession) -> dict[int, str]:
    return dict((await session.execute(select(Option.id, Option.text))).all())


async def other_cards(session: AsyncSession, item: Item) -> list[Card]:
    query = select(Item.prompt, Item.answer).where(Item.set_id == item.set_id, Item.id != item.id)
    return [Card(*sides) for sides in await session.execute(query.order_by(Item.number))]


async def remove_item(session: AsyncSession, item: Item) -> None:
    await session.delete(item)
    later = update(Item).where(Item.set_id == item.set_id, Item.number > item.number)
    await session.execute(later.values(number=Item.number - 1))


async def assignments_of(session: AsyncSession, set_id: int) -> Sequence[Assignment]:
    query = select(Assignment).where(Assignment.set_id == set_id).order_by(Assignment.id)
    return (await session.scalars(query)).all()


async def unfinished_assignments(session: AsyncSession, person_id: int) -> Sequence[Assignment]:
    finished = select(Attempt.id).where(
        Attempt.assignment_id == Assignment.id,
        Attempt.person_id == person_id,
        Attempt.finished_at.is_not(None),
    )
    query = (
        select(Assignment)
        .join(Member, Member.class_id == Assignment.class_id)
        .where(Member.person_id == person_id, ~finished.exists())
        .order_by(Assignment.id.desc())
    )
    return (await session.scalars(query)).all()


async def attempt_at(session: AsyncSession, assignment_id: int, person_id: int) -> Attempt | None:
    query = select(Attempt).filter_by(assignment_id=assignment_id, person_id=person_id)
    return (await session.scalars(query)).unique().one_or_none()
