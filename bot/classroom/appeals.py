"""A learner's "Accept as correct", which changes no mark until the teacher decides."""

from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import owned
from bot.store import answers
from bot.store.answers import Marked
from bot.store.tables import Appeal, Decision, ItemSet, Kind, Person
from engine.errors import InputError
from engine.statistics.items import is_right


def is_open_to_appeal(marked: Marked) -> bool:
    return marked.item.kind is Kind.TYPED and not is_right(marked.answer.verdict)


async def appeal(
    session: AsyncSession, learner: Person, answer_id: int, now: datetime
) -> tuple[Marked, int | None]:
    """Record the appeal. Also gives the teacher's id if it is the only one that awaits them."""
    marked = await answers.with_id(session, answer_id)
    if not marked or marked.answer.person_id != learner.id or not is_open_to_appeal(marked):
        raise InputError(owned.GONE)
    if marked.appealed:
        return marked, None
    teacher_id = (await session.get_one(ItemSet, marked.item.set_id)).teacher_id
    is_news = marked.accepted is None and not await answers.open_appeals(session, teacher_id)
    session.add(Appeal(answer_id=answer_id, made_at=now))
    return marked, teacher_id if is_news else None


async def under_review(session: AsyncSession, teacher: Person, answer_id: int) -> list[Marked]:
    """All the answers, to one of this teacher's cards, that say what `answer_id` says."""
    marked = await answers.with_id(session, answer_id)
    if not marked or not is_open_to_appeal(marked):
        raise InputError(owned.GONE)
    await owned.by_id(session, teacher, ItemSet, marked.item.set_id)
    return await answers.same_as(session, marked.answer)


async def decide(
    session: AsyncSession, alike: list[Marked], *, accepted: bool, now: datetime
) -> list[Marked]:
    """Decide for everyone. Returns the answers whose learners should hear of it."""
    answer, before = alike[0].answer, alike[0].accepted
    if before is accepted:
        return []
    await session.merge(
        Decision(
            item_id=answer.item_id,
            response_key=answer.response_key,
            accepted=accepted,
            decided_at=now,
        )
    )
    mark_changes = accepted or bool(before)
    return [m for m in alike if is_open_to_appeal(m) and (mark_changes or m.appealed)]
