"""A teacher's decisions on typed answers that were marked wrong."""

from dataclasses import dataclass

from bot.classroom import corrections
from bot.classroom.access import GoneError, Visit
from bot.classroom.corrections import News
from bot.store import answers, work
from bot.store.tables.material import Item, ItemSet
from bot.store.tables.work import ClassDecision, Ruling
from engine.errors import InputError
from engine.grading.review import likely_synonym
from engine.sentences import sentence

# A rejected answer is put to the teacher unasked once this many learners have given it.
OFTEN = 3


async def waiting(visit: Visit) -> list[int]:
    """The rulings that await this teacher, likely synonyms first."""
    rows = await answers.undecided(visit.session, visit.person.id, OFTEN)
    ranked = sorted(
        (-likely_synonym(key, typed), -appeals, -learners, ruling_id)
        for ruling_id, key, typed, learners, appeals in rows
    )
    return [ruling_id for *_, ruling_id in ranked]


@dataclass(frozen=True)
class Case:
    """One response to one item, as it stands in a teacher's classes."""

    ruling: Ruling
    item: Item
    item_set: ItemSet
    learners: int
    appeals: int
    decision: bool | None  # None while it is open in any of them


async def case(visit: Visit, ruling_id: int) -> Case:
    ruling = await visit.session.get(Ruling, ruling_id)
    alike = await answers.seen_by(visit.session, visit.person.id, ruling) if ruling else []
    if not ruling or not alike:
        raise GoneError
    item = alike[0].item
    decisions = {marked.decision for marked in alike}
    return Case(
        ruling,
        item,
        await visit.session.get_one(ItemSet, item.set_id),
        learners=len({marked.answer.person_id for marked in alike}),
        appeals=len({marked.answer.person_id for marked in alike if marked.appealed}),
        decision=None if None in decisions else any(decisions),
    )


def holds_everywhere(visit: Visit, case: Case) -> bool:
    """Only a set's owner may change marks in classes that they do not teach."""
    return case.item_set.owner_id == visit.person.id


async def decide(visit: Visit, case: Case, accepted: bool | None) -> News:
    """Decide for those who gave or will give this answer. None takes a decision back."""
    session, ruling, everywhere = visit.session, case.ruling, holds_everywhere(visit, case)
    if accepted is case.decision:
        return []
    if ruling.accepted is not None and not everywhere:
        raise InputError(sentence("The teacher who made this set has decided that."))
    given = await work.assignments(session, visit.person.id, set_id=case.item_set.id)
    key, decided = ruling.response_key, accepted is not None
    async with corrections.regrading(visit, case.item, key=key, tell_appellants=decided) as news:
        if everywhere:
            ruling.accepted, ruling.decided_at = accepted, visit.now
        for class_id in {assignment.class_id for assignment in given}:
            if decided and not everywhere:
                await session.merge(
                    ClassDecision(ruling_id=ruling.id, class_id=class_id, accepted=accepted)
                )
            elif earlier := await session.get(ClassDecision, (ruling.id, class_id)):
                await session.delete(earlier)
    return news
