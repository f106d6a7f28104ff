"""Queries on the answer log. Each gives the verdict that stands after the teacher's decision."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, and_, case, exists, func, literal, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.tables import (
    Answer,
    Appeal,
    Assignment,
    Attempt,
    Decision,
    Item,
    ItemSet,
    Member,
    Purpose,
    SchoolClass,
)
from engine.grading.verdict import Verdict

_DECIDES = and_(Decision.item_id == Answer.item_id, Decision.response_key == Answer.response_key)
_STANDING = case(
    (Decision.accepted, literal(Verdict.CORRECT, Answer.verdict.type)), else_=Answer.verdict
).label("standing")
_APPEALED = Appeal.answer_id.is_not(None).label("appealed")


@dataclass(frozen=True)
class Marked:
    """An answer with all that has become of it."""

    answer: Answer
    item: Item
    verdict: Verdict
    appealed: bool
    accepted: bool | None  # None until the teacher decides

    @property
    def pending(self) -> bool:
        return self.appealed and self.accepted is None


async def _marked(
    session: AsyncSession, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[Marked]:
    query = (
        select(Answer, Item, _STANDING, _APPEALED, Decision.accepted)
        .join(Item, Item.id == Answer.item_id)
        .outerjoin(Appeal, Appeal.answer_id == Answer.id)
        .outerjoin(Decision, _DECIDES)
        .where(*conditions)
        .order_by(Answer.id.desc())
        .limit(limit)
    )
    rows = (await session.execute(query)).unique().all()
    return [Marked(*row) for row in reversed(rows)]


async def with_id(session: AsyncSession, answer_id: int) -> Marked | None:
    return next(iter(await _marked(session, Answer.id == answer_id)), None)


async def in_attempt(
    session: AsyncSession, attempt_id: int, *, last: int | None = None
) -> list[Marked]:
    return await _marked(session, Answer.attempt_id == attempt_id, limit=last)


async def same_as(session: AsyncSession, answer: Answer) -> list[Marked]:
    """Every answer that one decision on `answer` covers."""
    return await _marked(
        session, Answer.item_id == answer.item_id, Answer.response_key == answer.response_key
    )


async def has_answered(session: AsyncSession, person_id: int, item_id: int) -> bool:
    earlier = exists().where(Answer.item_id == item_id, Answer.person_id == person_id)
    return bool(await session.scalar(select(earlier)))


async def open_appeals(session: AsyncSession, teacher_id: int) -> Sequence[int]:
    """One answer's id for each response that awaits this teacher, most appealed first."""
    query = (
        select(func.min(Answer.id))
        .join(Appeal, Appeal.answer_id == Answer.id)
        .join(Item, Item.id == Answer.item_id)
        .join(ItemSet, ItemSet.id == Item.set_id)
        .outerjoin(Decision, _DECIDES)
        .where(ItemSet.teacher_id == teacher_id, Decision.item_id.is_(None))
        .group_by(Answer.item_id, Answer.response_key)
        .order_by(func.count().desc(), func.min(Answer.id))
    )
    return (await session.scalars(query)).all()


async def first_attempt_counts(
    session: AsyncSession, set_id: int
) -> list[tuple[int, int | None, str, Verdict, int]]:
    """Item, option, response, verdict and how many gave it, for each distinct response."""
    query = (
        select(Answer.item_id, Answer.option_id, func.min(Answer.response), _STANDING, func.count())
        .join(Item, Item.id == Answer.item_id)
        .outerjoin(Decision, _DECIDES)
        .where(Item.set_id == set_id, Answer.purpose == Purpose.FIRST)
        .group_by(Answer.item_id, Answer.option_id, Answer.response_key, "standing")
    )
    return list(await session.execute(query))


async def verdict_counts(
    session: AsyncSession, assignment_id: int
) -> list[tuple[int, Verdict, int]]:
    """Person, verdict and how often they got it in one assignment."""
    query = (
        select(Answer.person_id, _STANDING, func.count())
        .join(Attempt, Attempt.id == Answer.attempt_id)
        .outerjoin(Decision, _DECIDES)
        .where(Attempt.assignment_id == assignment_id)
        .group_by(Answer.person_id, "standing")
    )
    return list(await session.execute(query))


async def whole_log(session: AsyncSession) -> AsyncIterator[Sequence[Row[*tuple[Any, ...]]]]:
    """Every answer with its names, oldest first, a thousand at a time."""
    query = (
        select(
            Answer.__table__,
            _STANDING,
            _APPEALED,
            Decision.accepted,
            Item.set_id,
            Item.prompt,
            Item.answer.label("card_answer"),
            Item.kind,
            ItemSet.name.label("set_name"),
            SchoolClass.name.label("class_name"),
            Member.id.label("member_id"),
            Member.name.label("learner_name"),
        )
        .select_from(Answer)
        .join(Item, Item.id == Answer.item_id)
        .join(ItemSet, ItemSet.id == Item.set_id)
        .join(Attempt, Attempt.id == Answer.attempt_id)
        .join(Assignment, Assignment.id == Attempt.assignment_id)
        .join(SchoolClass, SchoolClass.id == Assignment.class_id)
        .join(Member, and_(Member.class_id == SchoolClass.id, Member.person_id == Answer.person_id))
        .outerjoin(Appeal, Appeal.answer_id == Answer.id)
        .outerjoin(Decision, _DECIDES)
        .order_by(Answer.id)
    )
    async for rows in (await session.stream(query)).partitions(1000):
        yield rows
