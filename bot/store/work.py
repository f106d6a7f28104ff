"""Queries on assignments and attempts."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.people import taught_by
from bot.store.tables.material import Item
from bot.store.tables.school import Member, SchoolClass, Standing
from bot.store.tables.work import Assignment, Attempt, Extension, Mode, Plan

_DEADLINE = func.coalesce(Extension.due_at, Assignment.due_at)


def _extension_for(person_id: int) -> ColumnElement[bool]:
    return (Extension.assignment_id == Assignment.id) & (Extension.person_id == person_id)


async def assignments(
    session: AsyncSession, teacher_id: int, set_id: int | None = None, class_id: int | None = None
) -> Sequence[Assignment]:
    """Those in this teacher's classes, newest first."""
    query = select(Assignment).join(SchoolClass).where(taught_by(teacher_id))
    if set_id:
        query = query.where(Assignment.set_id == set_id)
    if class_id:
        query = query.where(Assignment.class_id == class_id)
    return (await session.scalars(query.order_by(Assignment.id.desc()))).all()


async def is_pushed(session: AsyncSession, set_id: int) -> bool:
    """Has any class been given this set? One that is only scheduled has not."""
    given = exists().where(Assignment.set_id == set_id, Assignment.opened)
    return bool(await session.scalar(select(given)))


async def is_being_tested(session: AsyncSession, set_id: int, now: datetime) -> bool:
    """Is a test on this set running or still to come, for anyone?"""
    query = (
        select(Assignment.id)
        .outerjoin(Extension)
        .where(Assignment.set_id == set_id, Assignment.mode == Mode.TEST, now < _DEADLINE)
    )
    return await session.scalar(query.limit(1)) is not None


async def is_given(session: AsyncSession, item: Item) -> bool:
    """Has any class been given this version?"""
    asked = await session.scalars(select(Assignment.item_ids).filter_by(set_id=item.set_id))
    return any(item.id in item_ids for item_ids in asked)


async def clear_plans(session: AsyncSession, teacher_id: int) -> None:
    await session.execute(delete(Plan).where(Plan.teacher_id == teacher_id))


async def open_work(
    session: AsyncSession, person_id: int, now: datetime
) -> list[tuple[Assignment, datetime | None]]:
    """What a learner can still do, each with their own deadline, the most urgent first."""
    finished = exists().where(
        Attempt.assignment_id == Assignment.id,
        Attempt.person_id == person_id,
        Attempt.finished_at.is_not(None),
    )
    query = (
        select(Assignment, _DEADLINE)
        .join(SchoolClass)
        .join(Member, Member.class_id == Assignment.class_id)
        .outerjoin(Extension, _extension_for(person_id))
        .where(Member.person_id == person_id, Member.standing == Standing.ACTIVE)
        .where(Assignment.opened, ~SchoolClass.archived, ~finished)
        .where((Assignment.mode != Mode.TEST) | (now < _DEADLINE))
        .order_by(_DEADLINE.is_(None), _DEADLINE, Assignment.id.desc())
    )
    return list(await session.execute(query))


async def sealed_sets(session: AsyncSession, person_id: int, now: datetime) -> set[int]:
    """The sets of this learner's running tests. Their keys and verdicts stay hidden."""
    query = (
        select(Assignment.set_id)
        .join(Member, Member.class_id == Assignment.class_id)
        .outerjoin(Extension, _extension_for(person_id))
        .where(Member.person_id == person_id, Assignment.mode == Mode.TEST, Assignment.opened)
        .where(now < _DEADLINE)
    )
    return set(await session.scalars(query))


async def deadline(
    session: AsyncSession, assignment: Assignment, person_id: int
) -> datetime | None:
    extension = await session.get(Extension, (assignment.id, person_id))
    return extension.due_at if extension else assignment.due_at


async def extensions(session: AsyncSession, assignment_id: int) -> dict[int, Extension]:
    query = select(Extension).where(Extension.assignment_id == assignment_id)
    return {extension.person_id: extension for extension in await session.scalars(query)}


async def attempt_at(session: AsyncSession, assignment_id: int, person_id: int) -> Attempt | None:
    query = select(Attempt).filter_by(assignment_id=assignment_id, person_id=person_id)
    return (await session.scalars(query)).unique().one_or_none()


async def progress_in(
    session: AsyncSession, assignment_id: int
) -> dict[int, tuple[datetime | None, bool]]:
    """For each learner who began: when they finished, and whether they have their result."""
    query = select(Attempt.person_id, Attempt.finished_at, Attempt.reported)
    rows = await session.execute(query.where(Attempt.assignment_id == assignment_id))
    return {person_id: (finished_at, reported) for person_id, finished_at, reported in rows}


async def assigned_attempts(session: AsyncSession, person_id: int) -> Sequence[Attempt]:
    query = select(Attempt).where(Attempt.person_id == person_id, Attempt.assignment_id > 0)
    return (await session.scalars(query.order_by(Attempt.id.desc()))).unique().all()


async def expect_results_again(session: AsyncSession, assignment_id: int) -> None:
    attempts = update(Attempt).where(Attempt.assignment_id == assignment_id)
    await session.execute(attempts.values(reported=False))
