"""Pushing a set to a class."""

import re
from collections.abc import Mapping
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom.owned import MAX_NAME_CHARACTERS, name_key
from bot.store import work
from bot.store.tables import Assignment, ItemSet, SchoolClass
from engine.errors import InputError


def set_and_class(
    words: str, sets: Mapping[str, ItemSet], classes: Mapping[str, SchoolClass]
) -> tuple[ItemSet | None, SchoolClass | None]:
    """Read `SET to CLASS`, where either name may itself hold a "to". None is not understood."""
    words = " ".join(words.split())[: 3 * MAX_NAME_CHARACTERS]
    readings = [
        (sets.get(name_key(words[: to.start()])), classes.get(name_key(words[to.end() :])))
        for to in re.finditer(r"\bto\b", words, re.IGNORECASE)
    ]
    complete = [reading for reading in readings if all(reading)]
    whole = sets.get(name_key(words))
    # A push cannot be taken back, so anything with two readings is left to the buttons.
    if len(complete) + bool(whole) > 1:
        return None, None
    if complete:
        return complete[0]
    return whole or next((found for found, _ in reversed(readings) if found), None), None


async def push(
    session: AsyncSession, item_set: ItemSet, school_class: SchoolClass, now: datetime
) -> Assignment:
    earlier = await work.assignments_of(session, item_set.id)
    if any(assignment.class_id == school_class.id for assignment in earlier):
        raise InputError(f"{school_class.name} has “{item_set.name}” already.")
    assignment = Assignment(
        item_set=item_set,
        school_class=school_class,
        item_count=len(await work.items_of(session, item_set.id)),
        pushed_at=now,
    )
    session.add(assignment)
    await session.flush()
    return assignment
