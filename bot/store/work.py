"""Queries on assignments and attempts."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import Select, bindparam, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import selectinload

from bot.store.people import taught_by
from bot.store.tables.material import Item
from bot.store.tables.school import Member, SchoolClass, Standing
from bot.store.tables.work import Assignment, Attempt, Extension, Mode, Plan
from bot.store.together import Lookup, Rows, batched

T = TypeVar("T")

_DEADLINE = func.coalesce(Extension.due_at, Assignment.due_at)
_OWN_EXTENSION = (Extension.assignment_id == Assignment.id) & (
    Extension.person_id == Member.person_id
)
# A learner, and the moment that they ask about.
Learner = tuple[int, datetime]

assignment_with_id = Rows(Assignment)
# Joined to its item, an attempt would come once for each option.
attempt_with_id = Rows(Attempt, selectinload(Attempt.item))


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


_OPENED = (
    select(Member.person_id, _DEADLINE)
    .join(Assignment, Assignment.class_id == Member.class_id)
    .outerjoin(Extension, _OWN_EXTENSION)
    .where(Member.person_id.in_(bindparam("ids")), Assignment.opened)
)
_IS_TEST = Assignment.mode == Mode.TEST
_IS_RUNNING = bindparam("now", type_=Assignment.due_at.type) < _DEADLINE
_RUNNING_TESTS = _OPENED.add_columns(Assignment.set_id).where(_IS_TEST, _IS_RUNNING)
_UNFINISHED = (
    _OPENED.add_columns(Assignment)
    .join(SchoolClass, SchoolClass.id == Member.class_id)
    .where(Member.standing == Standing.ACTIVE, ~SchoolClass.archived, ~_IS_TEST | _IS_RUNNING)
    .where(
        ~exists().where(
            Attempt.assignment_id == Assignment.id,
            Attempt.person_id == Member.person_id,
            Attempt.finished_at.is_not(None),
        )
    )
    .order_by(_DEADLINE.is_(None), _DEADLINE, Assignment.id.desc())
)


def _for_learners(query: Select[int, Any, T]) -> Lookup[Learner, list[tuple[T, datetime | None]]]:
    """What the query finds for each, with their deadlines. Turns taken together share a moment."""

    async def look_up(
        session: AsyncSession, learners: list[Learner]
    ) -> dict[Learner, list[tuple[T, datetime | None]]]:
        found = defaultdict(list)
        for now in {now for _, now in learners}:
            ids = [person_id for person_id, moment in learners if moment == now]
            for person_id, due_at, what in await session.execute(query, {"ids": ids, "now": now}):
                found[person_id, now].append((what, due_at))
        return found

    return batched(look_up)


_unfinished, _running_tests = _for_learners(_UNFINISHED), _for_learners(_RUNNING_TESTS)


async def open_work(
    session: AsyncSession, person_id: int, now: datetime
) -> list[tuple[Assignment, datetime | None]]:
    """What a learner can still do, each with their own deadline, the most urgent first."""
    return await _unfinished(session, (person_id, now)) or []


async def sealed_sets(session: AsyncSession, person_id: int, now: datetime) -> set[int]:
    """The sets of this learner's running tests. Their keys and verdicts stay hidden."""
    return {set_id for set_id, _ in await _running_tests(session, (person_id, now)) or []}


_EXTENSIONS = select(Extension.assignment_id, Extension.person_id, Extension.due_at).where(
    Extension.person_id.in_(bindparam("ids"))
)


@batched
async def _extended_until(
    session: AsyncSession, assignment_and_person: list[tuple[int, int]]
) -> dict[tuple[int, int], datetime]:
    rows = await session.execute(_EXTENSIONS, {"ids": [each for _, each in assignment_and_person]})
    return {(assignment_id, person_id): due_at for assignment_id, person_id, due_at in rows}


async def deadline(
    session: AsyncSession, assignment: Assignment, person_id: int
) -> datetime | None:
    return await _extended_until(session, (assignment.id, person_id)) or assignment.due_at


async def extensions(session: AsyncSession, assignment_id: int) -> dict[int, Extension]:
    query = select(Extension).where(Extension.assignment_id == assignment_id)
    return {extension.person_id: extension for extension in await session.scalars(query)}


_ATTEMPTS = select(Attempt.assignment_id, Attempt.person_id, Attempt.id).where(
    Attempt.assignment_id.in_(bindparam("assignments")), Attempt.person_id.in_(bindparam("people"))
)


@batched
async def _attempt_id(
    session: AsyncSession, assignment_and_person: list[tuple[int, int]]
) -> dict[tuple[int, int], int]:
    assignment_ids, person_ids = (
        list(set(ids)) for ids in zip(*assignment_and_person, strict=True)
    )
    rows = await session.execute(_ATTEMPTS, {"assignments": assignment_ids, "people": person_ids})
    return {(work, person): found for work, person, found in rows if work is not None}


async def attempt_at(session: AsyncSession, assignment_id: int, person_id: int) -> Attempt | None:
    attempt_id = await _attempt_id(session, (assignment_id, person_id))
    return await attempt_with_id(session, attempt_id) if attempt_id else None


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


async def with_uncounted_text(session: AsyncSession, person_id: int) -> Sequence[Attempt]:
    query = select(Attempt).where(Attempt.person_id == person_id, Attempt.uncounted.is_not(None))
    return (await session.scalars(query.order_by(Attempt.id))).unique().all()


async def expect_results_again(session: AsyncSession, assignment_id: int) -> None:
    attempts = update(Attempt).where(Attempt.assignment_id == assignment_id)
    await session.execute(attempts.values(reported=False))


async def move_group(session: AsyncSession, old_id: int, new_id: int) -> None:
    """A group that becomes a supergroup gets a new id."""
    for column in (Assignment.group_id, Plan.group_id):
        await session.execute(
            update(column.class_).where(column == old_id).values({column: new_id})
        )
