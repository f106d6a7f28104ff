"""Queries on sets and items."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.base import Json
from bot.store.bulk import insert_many
from bot.store.tables.material import Draft, Form, Item, ItemSet, Option
from bot.store.tables.work import Ruling
from bot.store.together import Rows
from engine.items import Card

_CURRENT = ~Item.retired & ~Item.void

item_with_id = Rows(Item)
_set_with_id = Rows(ItemSet)


async def set_of(session: AsyncSession, item: Item) -> ItemSet:
    item_set = await _set_with_id(session, item.set_id)
    assert item_set is not None
    return item_set


async def draft_of(session: AsyncSession, owner_id: int) -> Draft | None:
    return await session.scalar(select(Draft).where(Draft.owner_id == owner_id))


async def class_sets(session: AsyncSession) -> Sequence[ItemSet]:
    query = select(ItemSet).where(~ItemSet.personal).order_by(ItemSet.id)
    return (await session.scalars(query)).all()


async def sets_of(session: AsyncSession, owner_id: int, *, personal: bool) -> Sequence[ItemSet]:
    query = select(ItemSet).filter_by(owner_id=owner_id, personal=personal)
    return (await session.scalars(query.order_by(ItemSet.id.desc()))).all()


async def current_items(
    session: AsyncSession, set_id: int, window: slice = slice(None)
) -> Sequence[Item]:
    query = select(Item).where(Item.set_id == set_id, _CURRENT).order_by(Item.number)
    return (await session.scalars(query.slice(window.start, window.stop))).unique().all()


async def current_ids(session: AsyncSession, set_id: int) -> list[int]:
    query = select(Item.id).where(Item.set_id == set_id, _CURRENT).order_by(Item.number)
    return list(await session.scalars(query))


async def current_sizes(session: AsyncSession, set_id: int) -> list[tuple[int, Form, int, int]]:
    """Each item's id, form, characters and number of options: enough to cut a set into pages."""
    options = func.coalesce(func.sum(func.length(Option.text)), 0)
    query = (
        select(
            Item.id,
            Item.form,
            func.length(Item.prompt + Item.answer + Item.hint) + options,
            func.count(Option.id),
        )
        .outerjoin(Option, (Option.item_id == Item.id) & ~Option.spare)
        .where(Item.set_id == set_id, _CURRENT)
        .group_by(Item.id)
        .order_by(Item.number)
    )
    return list(await session.execute(query))


async def all_versions(session: AsyncSession, set_id: int) -> Sequence[Item]:
    query = select(Item).where(Item.set_id == set_id).order_by(Item.number, Item.version)
    return (await session.scalars(query)).unique().all()


async def versions_of(session: AsyncSession, item: Item) -> Sequence[Item]:
    query = select(Item).filter_by(set_id=item.set_id, number=item.number)
    return (await session.scalars(query.order_by(Item.version))).unique().all()


async def latest_version(session: AsyncSession, item: Item) -> Item | None:
    query = select(Item).filter_by(set_id=item.set_id, number=item.number, retired=False)
    return (await session.scalars(query)).unique().first()


async def void_ids(session: AsyncSession, set_id: int) -> set[int]:
    return set(await session.scalars(select(Item.id).where(Item.set_id == set_id, Item.void)))


async def any_in_sets(session: AsyncSession, item_ids: list[int], set_ids: Collection[int]) -> bool:
    query = select(Item.id).where(Item.id.in_(item_ids), Item.set_id.in_(set_ids))
    return await session.scalar(query.limit(1)) is not None


async def other_cards(session: AsyncSession, item: Item, reach: int) -> list[Card]:
    """The set's cards up to `reach` places before and after this one."""
    query = select(Item.prompt, Item.answer).where(
        Item.set_id == item.set_id,
        Item.number.between(item.number - reach, item.number + reach),
        Item.number != item.number,
        Item.form == Form.CARD,
        _CURRENT,
    )
    return [Card(*sides) for sides in await session.execute(query.order_by(Item.number))]


async def add_items(
    session: AsyncSession, set_id: int, items: Sequence[tuple[Json, list[Json]]]
) -> None:
    """Append items, each with its options, in bulk: an import may bring 20,000."""
    last = await session.scalar(select(func.max(Item.number)).where(Item.set_id == set_id)) or 0
    rows = [item | {"set_id": set_id, "number": n} for n, (item, _) in enumerate(items, last + 1)]
    await insert_many(session, Item, rows)
    added = select(Item.id).where(Item.set_id == set_id, Item.number > last).order_by(Item.number)
    options = [
        option | {"item_id": item_id}
        for item_id, (_, its_options) in zip(await session.scalars(added), items, strict=True)
        for option in its_options
    ]
    await insert_many(session, Option, options)


async def remove_with_versions(session: AsyncSession, item: Item) -> None:
    in_set, number = Item.set_id == item.set_id, item.number
    await session.execute(delete(Item).where(in_set, Item.number == number))
    later = update(Item).where(in_set, Item.number > number)
    await session.execute(later.values(number=Item.number - 1))


async def clear_items(session: AsyncSession, set_id: int) -> None:
    await session.execute(delete(Item).where(Item.set_id == set_id))


async def clear_rulings(session: AsyncSession, set_id: int) -> None:
    items = select(Item.id).where(Item.set_id == set_id)
    await session.execute(delete(Ruling).where(Ruling.item_id.in_(items)))
