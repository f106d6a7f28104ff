"""The verdict and the mark that stand today for an answer in the log, as SQL.

They follow corrected keys, the worker's second look, the teacher's decision, and a learner's own
appeal in practice.
"""

from typing import TypeVarTuple

from sqlalchemy import Select, and_, case, exists, func, literal, select
from sqlalchemy.orm import aliased

from bot.store.tables.material import Item, ItemSet, Option
from bot.store.tables.school import Member
from bot.store.tables.work import (
    Answer,
    Appeal,
    ClassDecision,
    Purpose,
    Ruling,
)
from engine.grading.verdict import Verdict

Columns = TypeVarTuple("Columns")

_CORRECT, _WRONG = (literal(v, Answer.verdict.type) for v in (Verdict.CORRECT, Verdict.WRONG))
_same, _own = aliased(Answer), aliased(Appeal)
_OWN_APPEAL = (
    exists()
    .where(
        _same.person_id == Answer.person_id,
        _same.item_id == Answer.item_id,
        _same.response_key == Answer.response_key,
        _same.purpose == Purpose.PRACTICE,
        _own.answer_id == _same.id,
    )
    .correlate(Answer)
)
_member = aliased(Member)
_IN_OWN_CLASS = (
    select(ClassDecision.accepted)
    .join(_member, _member.class_id == ClassDecision.class_id)
    .where(ClassDecision.ruling_id == Ruling.id, _member.person_id == Answer.person_id)
    .order_by(ClassDecision.accepted.desc())
    .limit(1)
    .correlate(Ruling, Answer)
)
DECISION = func.coalesce(Ruling.accepted, _IN_OWN_CLASS.scalar_subquery())
STANDING = case(
    (Answer.option_id.is_not(None), case((Option.is_key, _CORRECT), else_=_WRONG)),
    (DECISION.is_(True), _CORRECT),
    (and_(Answer.purpose == Purpose.PRACTICE, _OWN_APPEAL), _CORRECT),
    else_=func.coalesce(Ruling.verdict, Answer.verdict),
)
MARK = case(
    {Verdict.CORRECT: 1.0, Verdict.SYNONYM: 1.0, Verdict.TYPO: ItemSet.typo_mark},
    value=STANDING,
    else_=0.0,
)
APPEALED = Appeal.answer_id.is_not(None)


def from_log(query: Select[*Columns]) -> Select[*Columns]:
    ruled = and_(Ruling.item_id == Answer.item_id, Ruling.response_key == Answer.response_key)
    return (
        query.select_from(Answer)
        .join(Item, Item.id == Answer.item_id)
        .join(ItemSet, ItemSet.id == Item.set_id)
        .outerjoin(Option, Option.id == Answer.option_id)
        .outerjoin(Ruling, ruled)
        .outerjoin(Appeal, Appeal.answer_id == Answer.id)
    )
