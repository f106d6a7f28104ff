"""Queries on people, what they own and the classes they are in."""

from collections.abc import Sequence
from typing import TypeVar

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.tables import Draft, Invitation, Member, Named, Person, SchoolClass

N = TypeVar("N", bound=Named)


async def person(session: AsyncSession, user_id: int) -> Person:
    """The person with this Telegram id, added if they are new."""
    found = await session.get(Person, user_id)
    if found is None:
        found = Person(id=user_id)
        session.add(found)
        await session.flush()
    return found


async def mark_unreachable(session: AsyncSession, user_id: int) -> None:
    await session.execute(update(Person).where(Person.id == user_id).values(reachable=False))


async def any_invited_teacher(session: AsyncSession) -> bool:
    return bool(await session.scalar(select(exists().where(Person.invited_to_teach))))


async def withdraw_operators_invitation(session: AsyncSession) -> None:
    await session.execute(delete(Invitation).where(Invitation.sender_id.is_(None)))


async def owned_by(session: AsyncSession, table: type[N], teacher_id: int) -> Sequence[N]:
    """A teacher's classes or sets, newest first."""
    query = select(table).where(table.teacher_id == teacher_id).order_by(table.id.desc())
    return (await session.scalars(query)).all()


async def draft_of(session: AsyncSession, teacher_id: int) -> Draft | None:
    return await session.scalar(select(Draft).where(Draft.teacher_id == teacher_id))


async def class_with_code(session: AsyncSession, code: str) -> SchoolClass | None:
    return await session.scalar(select(SchoolClass).where(SchoolClass.code == code))


async def membership(session: AsyncSession, class_id: int, person_id: int) -> Member | None:
    return await session.scalar(select(Member).filter_by(class_id=class_id, person_id=person_id))


async def in_any_class(session: AsyncSession, person_id: int) -> bool:
    return bool(await session.scalar(select(exists().where(Member.person_id == person_id))))


async def roster(session: AsyncSession, class_id: int) -> list[tuple[Member, bool]]:
    """A class's members by name, each with whether the bot can reach them."""
    query = select(Member, Person.reachable).join(Person).where(Member.class_id == class_id)
    rows = [(member, reachable) for member, reachable in await session.execute(query)]
    return sorted(rows, key=lambda row: row[0].name.casefold())
