"""Making a class and joining one."""

import secrets
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import owned
from bot.store import people
from bot.store.tables import Member, Person, SchoolClass
from engine.errors import InputError

MAX_CLASSES = 200
MAX_MEMBERS = 1000


async def open_class(
    session: AsyncSession, teacher: Person, typed_name: str, now: datetime
) -> tuple[SchoolClass, bool]:
    """The teacher's class of that name, and whether it was made just now."""
    name = owned.clean_name(typed_name)
    classes = await owned.by_name(session, teacher, SchoolClass)
    if existing := classes.get(owned.name_key(name)):
        return existing, False
    if len(classes) >= MAX_CLASSES:
        raise InputError(f"A teacher can have up to {MAX_CLASSES} classes.")
    school_class = SchoolClass(
        teacher_id=teacher.id,
        name=name,
        name_key=owned.name_key(name),
        code=secrets.token_hex(8),
        created_at=now,
    )
    session.add(school_class)
    return school_class, True


async def with_code(session: AsyncSession, code: str) -> SchoolClass:
    school_class = await people.class_with_code(session, code.lower())
    if school_class is None:
        raise InputError("That link leads to no class. Please ask your teacher for it again.")
    return school_class


async def join(
    session: AsyncSession, person: Person, school_class: SchoolClass, typed_name: str, now: datetime
) -> None:
    name = owned.clean_name(typed_name)
    roster = await people.roster(session, school_class.id)
    if len(roster) >= MAX_MEMBERS:
        raise InputError(f"This class is full: it holds up to {MAX_MEMBERS:,} learners.")
    # The teacher must be able to tell two learners of one name apart.
    name = owned.unused_name(name, (member.name for member, _ in roster))
    session.add(Member(class_id=school_class.id, person_id=person.id, name=name, joined_at=now))
