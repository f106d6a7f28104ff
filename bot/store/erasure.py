"""Deleting what is stored about people. Foreign keys take the dependent rows along."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.inbox import InboxEntry
from bot.store.tables.school import Person
from bot.store.tables.work import Answer, Assignment, Attempt, Memory, Ruling


async def erase_person(session: AsyncSession, person: Person) -> None:
    typed_at = list(
        await session.scalars(
            select(Answer.item_id)
            .where(Answer.person_id == person.id, Answer.response_key.is_not(None))
            .distinct()
        )
    )
    await session.delete(person)
    await session.flush()
    for item_id in typed_at:
        await session.execute(delete(Ruling).where(Ruling.item_id == item_id, ~_HAS_ANSWERS))
    # Updates that were set aside after a fault still hold what their sender wrote.
    kept = select(InboxEntry).where(
        InboxEntry.handled_at.is_not(None), InboxEntry.payload.is_not(None)
    )
    for entry in await session.scalars(kept):
        if str(person.id) in str(entry.payload):
            entry.payload = None


async def erase_stray_responses(session: AsyncSession) -> None:
    """What was typed in withdrawn work is tied to nobody, so it may be anyone's.

    What the set's owner has decided on is kept, as part of the set.
    """
    await session.execute(delete(Ruling).where(Ruling.accepted.is_(None), ~_HAS_ANSWERS))


async def unseen_since(session: AsyncSession, cutoff: datetime) -> Sequence[Person]:
    return (await session.scalars(select(Person).where(Person.seen_at < cutoff))).all()


async def erase_work_before(session: AsyncSession, cutoff: datetime) -> None:
    """Delete assignments and practice rounds in which nothing has happened since `cutoff`."""
    recent = exists().where(Attempt.assignment_id == Assignment.id, Attempt.shown_at >= cutoff)
    over = func.coalesce(Assignment.due_at, Assignment.opens_at) < cutoff
    await session.execute(delete(Assignment).where(over, ~recent))
    await session.execute(
        delete(Attempt).where(Attempt.assignment_id.is_(None), Attempt.shown_at < cutoff)
    )
    await session.execute(delete(Ruling).where(~_HAS_ANSWERS))
    await session.execute(delete(Memory).where(~exists().where(Answer.id == Memory.last_answer_id)))


_HAS_ANSWERS = exists().where(
    Answer.item_id == Ruling.item_id, Answer.response_key == Ruling.response_key
)
