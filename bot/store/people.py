"""Queries on people and their classes."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, bindparam, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.tables.school import CoTeacher, Invitation, Member, Person, SchoolClass, Standing
from bot.store.together import Rows, batched

with_id = Rows(Person)


async def person(session: AsyncSession, user_id: int, now: datetime) -> Person:
    """The person with this Telegram id, added if they are new."""
    found = await with_id(session, user_id)
    if found is None:
        found = Person(id=user_id, seen_at=now)
        session.add(found)
        await session.flush()
        await session.refresh(found)
    return found


async def mark_unreachable(session: AsyncSession, user_id: int) -> None:
    await session.execute(update(Person).where(Person.id == user_id).values(reachable=False))


async def any_invited_teacher(session: AsyncSession) -> bool:
    return bool(await session.scalar(select(exists().where(Person.invited_to_teach))))


async def invited_teachers(session: AsyncSession) -> Sequence[Person]:
    query = select(Person).where(Person.invited_to_teach).order_by(Person.teacher_name, Person.id)
    return (await session.scalars(query)).all()


async def pass_on_invitees(session: AsyncSession, leaver: Person) -> None:
    """To whoever invited `leaver`, so that someone can still remove them."""
    invitees = update(Person).where(Person.invited_by == leaver.id)
    await session.execute(invitees.values(invited_by=leaver.invited_by))


async def withdraw_invitations(session: AsyncSession, sender_id: int | None) -> None:
    """The operator's own have no sender."""
    await session.execute(delete(Invitation).where(Invitation.sender_id == sender_id))


async def end_co_teaching(session: AsyncSession, person_id: int) -> None:
    await session.execute(delete(CoTeacher).where(CoTeacher.person_id == person_id))


def taught_by(teacher_id: int) -> ColumnElement[bool]:
    shared = select(CoTeacher.class_id).where(CoTeacher.person_id == teacher_id)
    return (SchoolClass.owner_id == teacher_id) | SchoolClass.id.in_(shared)


async def classes_of(session: AsyncSession, teacher_id: int) -> Sequence[SchoolClass]:
    """Those they own or co-teach: newest first, and archived ones last."""
    query = select(SchoolClass).where(taught_by(teacher_id))
    return (await session.scalars(query.order_by(SchoolClass.archived, -SchoolClass.id))).all()


async def co_teachers(session: AsyncSession, class_id: int) -> Sequence[CoTeacher]:
    query = select(CoTeacher).where(CoTeacher.class_id == class_id).order_by(CoTeacher.id)
    return (await session.scalars(query)).all()


async def teachers_of(session: AsyncSession, school_class: SchoolClass) -> Sequence[Person]:
    shared = select(CoTeacher.person_id).where(CoTeacher.class_id == school_class.id)
    query = select(Person).where((Person.id == school_class.owner_id) | Person.id.in_(shared))
    return (await session.scalars(query.order_by(Person.id))).all()


async def class_with_code(session: AsyncSession, code: str) -> SchoolClass | None:
    return await session.scalar(select(SchoolClass).where(SchoolClass.code == code))


async def membership(session: AsyncSession, class_id: int, person_id: int) -> Member | None:
    return await session.scalar(select(Member).filter_by(class_id=class_id, person_id=person_id))


_ACTIVE = select(Member.class_id, Member.person_id).where(
    Member.person_id.in_(bindparam("ids")), Member.standing == Standing.ACTIVE
)


@batched
async def is_active(
    session: AsyncSession, class_and_person: list[tuple[int, int]]
) -> dict[tuple[int, int], bool]:
    rows = await session.execute(_ACTIVE, {"ids": [person for _, person in class_and_person]})
    return dict.fromkeys(rows, True)


async def memberships(session: AsyncSession, person_id: int) -> list[tuple[Member, SchoolClass]]:
    query = select(Member, SchoolClass).join(SchoolClass).where(Member.person_id == person_id)
    return list(await session.execute(query.order_by(Member.id)))


async def roster(
    session: AsyncSession, class_id: int, standing: Standing | None = Standing.ACTIVE
) -> list[Member]:
    """By name. A `standing` of None gives everyone who was ever in the class."""
    members = await session.scalars(select(Member).where(Member.class_id == class_id))
    wanted = (member for member in members if standing in (None, member.standing))
    return sorted(wanted, key=lambda member: member.name.casefold())
