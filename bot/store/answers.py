"""Queries on the answer log. Each gives the verdicts that stand today."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Row,
    Select,
    and_,
    bindparam,
    exists,
    func,
    insert,
    select,
)
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from bot.store import material
from bot.store.people import taught_by
from bot.store.standing import APPEALED, DECISION, MARK, STANDING, from_log
from bot.store.tables.material import Item, ItemSet
from bot.store.tables.school import Member, SchoolClass
from bot.store.tables.work import (
    Answer,
    Appeal,
    Assignment,
    Attempt,
    Purpose,
    Ruling,
)
from bot.store.together import batched
from engine.grading.verdict import ACCEPTED, Verdict

SCORED = (Purpose.FIRST, Purpose.REPEAT)
ASSIGNED = (*SCORED, Purpose.RETRY)

_same = aliased(Answer)


def _in_assignments(assignment_ids: Collection[int] | Select[int]) -> ColumnElement[bool]:
    attempts = select(Attempt.id).where(Attempt.assignment_id.in_(assignment_ids))
    return Answer.attempt_id.in_(attempts)


@dataclass(eq=False)
class Given:
    """A new row of the log. As `Answer` objects, SQLite would get them one at a time."""

    attempt_id: int
    step: int
    person_id: int
    item_id: int
    purpose: Purpose
    shown_options: list[str]
    hinted: bool
    shown_at: datetime
    answered_at: datetime
    response: str
    verdict: Verdict
    option_id: int | None = None
    response_key: str | None = None
    judge_version: str | None = None


@dataclass(frozen=True)
class Marked:
    """An answer with all that has become of it."""

    answer: Answer
    item: Item
    ruling: Ruling | None
    verdict: Verdict
    mark: float
    appealed: bool
    decision: bool | None


_MARKED = from_log(select(Answer, Ruling, STANDING, MARK, APPEALED, DECISION)).order_by(
    Answer.id.desc()
)
_IN_ATTEMPTS = Answer.attempt_id.in_(bindparam("ids"))
_FIRST_ROUNDS = _MARKED.where(_IN_ATTEMPTS, Answer.purpose != Purpose.RETRY, ~Item.void)
_LED_TO_STEP = (Attempt.id.in_(bindparam("ids")), Answer.step == Attempt.step - 1)
_JUST_GIVEN = _MARKED.join(Attempt, Attempt.id == Answer.attempt_id).where(*_LED_TO_STEP)
_SEEN_BEFORE = select(Attempt.id).where(
    Attempt.id.in_(bindparam("ids")),
    exists().where(Answer.person_id == Attempt.person_id, Answer.item_id == Attempt.item_id),
)
_JUST_MISSED = (
    from_log(select(Answer.attempt_id, Item.answer))
    .join(Attempt, Attempt.id == Answer.attempt_id)
    .where(*_LED_TO_STEP, STANDING.not_in(ACCEPTED))
)
_ADD = insert(Answer)


async def _read(
    session: AsyncSession, query: Select[*tuple[Any, ...]], **values: object
) -> list[Marked]:
    rows = (await session.execute(query, values)).all()
    items = await material.item_with_id.all(session, {answer.item_id for answer, *_ in rows})
    return [Marked(answer, items[answer.item_id], *rest) for answer, *rest in reversed(rows)]


async def _marked(
    session: AsyncSession, *conditions: ColumnElement[bool], last: int | None = None
) -> list[Marked]:
    return await _read(session, _MARKED.where(*conditions).limit(last))


@batched
async def add(session: AsyncSession, rows: list[Given]) -> dict[Given, None]:
    await (await session.connection()).execute(_ADD, [vars(row) for row in rows])
    return {}


async def with_id(session: AsyncSession, answer_id: int) -> Marked | None:
    return next(iter(await _marked(session, Answer.id == answer_id)), None)


@batched
async def just_given(session: AsyncSession, attempt_ids: list[int]) -> dict[int, Marked]:
    """The answer that led to the attempt's present step, if an answer did."""
    return {m.answer.attempt_id: m for m in await _read(session, _JUST_GIVEN, ids=attempt_ids)}


@batched
async def just_missed(session: AsyncSession, attempt_ids: list[int]) -> dict[int, str]:
    """The right answer to the item before, if the learner did not give it."""
    return dict((await session.execute(_JUST_MISSED, {"ids": attempt_ids})).all())


@batched
async def _first_round(session: AsyncSession, attempt_ids: list[int]) -> dict[int, list[Marked]]:
    rounds = defaultdict(list)
    for marked in await _read(session, _FIRST_ROUNDS, ids=attempt_ids):
        rounds[marked.answer.attempt_id].append(marked)
    return rounds


async def first_round(session: AsyncSession, attempt_id: int) -> list[Marked]:
    """The answers that an attempt's score is made of."""
    return await _first_round(session, attempt_id) or []


async def to_item(session: AsyncSession, item_id: int, key: str | None = None) -> list[Marked]:
    """Every answer to the item, or those that the ruling on `key` covers."""
    alike = [] if key is None else [Answer.response_key == key]
    return await _marked(session, Answer.item_id == item_id, *alike)


async def by_person(
    session: AsyncSession, person_id: int, item_ids: Select[int] | None = None
) -> list[Marked]:
    some = [] if item_ids is None else [Answer.item_id.in_(item_ids)]
    return await _marked(session, Answer.person_id == person_id, *some)


async def last_misses(
    session: AsyncSession, person_id: int, assignment_ids: Collection[int], count: int
) -> list[Marked]:
    scored = and_(_in_assignments(assignment_ids), Answer.purpose.in_(SCORED), ~Item.void)
    return await _marked(session, Answer.person_id == person_id, scored, MARK < 1, last=count)


@batched
async def seen_before(session: AsyncSession, attempt_ids: list[int]) -> dict[int, bool]:
    """Has the learner ever answered the item that the attempt stands at?"""
    return dict.fromkeys(await session.scalars(_SEEN_BEFORE, {"ids": attempt_ids}), True)


async def count_for_set(session: AsyncSession, set_id: int) -> int:
    query = select(func.count()).select_from(Answer).join(Item).where(Item.set_id == set_id)
    return await session.scalar(query.where(Answer.purpose.in_(ASSIGNED))) or 0


def _in_classes_of(teacher_id: int) -> ColumnElement[bool]:
    taught = select(Assignment.id).join(SchoolClass).where(taught_by(teacher_id))
    return _in_assignments(taught.where(~SchoolClass.archived))


async def undecided(
    session: AsyncSession, teacher_id: int, often: int
) -> list[tuple[int, str, str, int, int]]:
    """Rejected responses in this teacher's classes that were appealed or given `often`.

    Each as the ruling's id, the card's answer, the response, its learners and its appeals.
    """
    learners, appeals = func.count(Answer.person_id.distinct()), func.count(Appeal.answer_id)
    query = (
        from_log(select(Ruling.id, Item.answer, Ruling.response, learners, appeals))
        .where(_in_classes_of(teacher_id), ~Item.void)
        .where(DECISION.is_(None), MARK < 1)
        .where(Answer.item_id.in_(select(Ruling.item_id).correlate(None)))
        .group_by(Ruling.id, Item.id)
        .having((appeals > 0) | (learners >= often))
    )
    return list(await session.execute(query))


async def decided(
    session: AsyncSession, teacher_id: int
) -> list[tuple[int, str, str, bool | None]]:
    """The ruling's id, the prompt, the response and the decision, in this teacher's classes."""
    query = from_log(select(Ruling.id, Item.prompt, Ruling.response, DECISION)).where(
        _in_classes_of(teacher_id), DECISION.is_not(None)
    )
    return list(await session.execute(query.distinct().order_by(Ruling.id.desc())))


async def has_undecided(session: AsyncSession, assignment_ids: Collection[int]) -> bool:
    query = from_log(select(Answer.id)).where(
        _in_assignments(assignment_ids), APPEALED, DECISION.is_(None), MARK < 1, ~Item.void
    )
    return await session.scalar(query.limit(1)) is not None


async def seen_by(session: AsyncSession, teacher_id: int, ruling: Ruling) -> list[Marked]:
    """The answers under this ruling that were given in this teacher's classes."""
    alike = and_(Answer.item_id == ruling.item_id, Answer.response_key == ruling.response_key)
    return await _marked(session, alike, _in_classes_of(teacher_id))


async def first_attempts(
    session: AsyncSession, assignment_ids: Collection[int] | Select[int]
) -> list[tuple[int, int, str, float]]:
    """Learner, item, response and mark. The response is empty for "I don't know"."""
    response = func.coalesce(Ruling.response, Answer.response)
    earlier = exists().where(
        _same.person_id == Answer.person_id,
        _same.item_id == Answer.item_id,
        _same.id < Answer.id,
        _same.purpose.in_(SCORED),
    )
    # A repeat is the first once the assignment before it has been withdrawn.
    is_first = (Answer.purpose == Purpose.FIRST) | ((Answer.purpose == Purpose.REPEAT) & ~earlier)
    query = from_log(select(Answer.person_id, Answer.item_id, response, MARK)).where(
        _in_assignments(assignment_ids), is_first
    )
    return list(await session.execute(query))


def assignments_of(set_id: int) -> Select[int]:
    return select(Assignment.id).where(Assignment.set_id == set_id)


async def marks(session: AsyncSession, assignment_id: int) -> list[tuple[int, int, float]]:
    """Learner, item and mark for all that counts towards the assignment's scores."""
    query = from_log(select(Answer.person_id, Answer.item_id, MARK)).where(
        _in_assignments([assignment_id]), Answer.purpose.in_(SCORED), ~Item.void
    )
    return list(await session.execute(query))


async def scores(
    session: AsyncSession, assignment_id: int, person_id: int | None = None
) -> dict[int, tuple[int, float]]:
    """For each learner, how many items they answered and their score."""
    query = from_log(select(Answer.person_id, func.count(), func.sum(MARK))).where(
        _in_assignments([assignment_id]), Answer.purpose.in_(SCORED), ~Item.void
    )
    if person_id:
        query = query.where(Answer.person_id == person_id)
    rows = await session.execute(query.group_by(Answer.person_id))
    return {learner: (answered, score) for learner, answered, score in rows}


async def class_log(session: AsyncSession) -> AsyncIterator[Sequence[Row[*tuple[Any, ...]]]]:
    """Every answer to a teacher's set, with its names, oldest first, a thousand at a time."""
    query = (
        from_log(
            select(
                *(column for column in Answer.__table__.columns if column.key != "person_id"),
                STANDING.label("standing"),
                MARK.label("mark"),
                APPEALED.label("appealed"),
                DECISION.label("accepted"),
                *(Item.set_id, Item.prompt, Item.form, Item.version, Item.void),
                Item.answer.label("key"),
                ItemSet.name.label("set_name"),
                SchoolClass.name.label("class_name"),
                Member.id.label("member_id"),
                Member.name.label("learner_name"),
                Attempt.mode,
            )
        )
        .join(Attempt, Attempt.id == Answer.attempt_id)
        .outerjoin(Assignment, Assignment.id == Attempt.assignment_id)
        .outerjoin(SchoolClass, SchoolClass.id == Assignment.class_id)
        .outerjoin(
            Member, and_(Member.class_id == SchoolClass.id, Member.person_id == Answer.person_id)
        )
        .where(~ItemSet.personal)
        .order_by(Answer.id)
    )
    async for rows in (await session.stream(query)).partitions(1000):
        yield rows


async def any_by(session: AsyncSession, person_id: int, class_id: int) -> bool:
    in_class = _in_assignments(select(Assignment.id).where(Assignment.class_id == class_id))
    return bool(
        await session.scalar(select(exists().where(Answer.person_id == person_id, in_class)))
    )
