"""Saving and changing a teacher's sets."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import owned
from bot.store import work
from bot.store.tables import Item, ItemSet, Kind, Option, Person
from engine.errors import InputError
from engine.items import Card, Question
from engine.language.detect import detect_language

KEY_ORIGIN = "text"


async def save_cards(
    session: AsyncSession, teacher: Person, title: str, cards: Sequence[Card], now: datetime
) -> ItemSet:
    items = [Item(prompt=card.prompt, answer=card.answer, options=[]) for card in cards]
    language = await asyncio.to_thread(detect_language, [card.answer for card in cards])
    return await _save(session, teacher, title, Kind.TYPED, language, items, now)


async def save_questions(
    session: AsyncSession, teacher: Person, title: str, questions: Sequence[Question], now: datetime
) -> ItemSet:
    items = [
        Item(
            prompt=question.stem,
            answer=question.key,
            options=[
                Option(text=question.key, is_key=True, origin=KEY_ORIGIN),
                *(Option(text=d.text, is_key=False, origin=d.origin) for d in question.distractors),
            ],
        )
        for question in questions
    ]
    return await _save(session, teacher, title, Kind.CHOICE, "en", items, now)


async def _save(
    session: AsyncSession,
    teacher: Person,
    title: str,
    kind: Kind,
    language: str | None,
    items: Sequence[Item],
    now: datetime,
) -> ItemSet:
    name = owned.unused_name(title, await owned.by_name(session, teacher, ItemSet))
    item_set = ItemSet(
        teacher_id=teacher.id,
        name=name,
        name_key=owned.name_key(name),
        kind=kind,
        language=language,
        created_at=now,
    )
    session.add(item_set)
    await session.flush()
    for number, item in enumerate(items, 1):
        item.set_id, item.number, item.kind = item_set.id, number, kind
    session.add_all(items)
    return item_set


async def _check_unpushed(session: AsyncSession, item_set: ItemSet) -> None:
    if await work.assignments_of(session, item_set.id):
        raise InputError("This set has been pushed, so it stays as your learners see it.")


async def drop_item(session: AsyncSession, item_set: ItemSet, item_id: int) -> None:
    await _check_unpushed(session, item_set)
    items = {item.id: item for item in await work.items_of(session, item_set.id)}
    if item_id not in items:
        raise InputError("That one has been dropped already.")
    if len(items) == 1:
        raise InputError("That is the last one. Delete the set instead.")
    await work.remove_item(session, items[item_id])


async def delete_set(session: AsyncSession, item_set: ItemSet) -> None:
    await _check_unpushed(session, item_set)
    await session.delete(item_set)
