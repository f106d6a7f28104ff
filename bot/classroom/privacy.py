"""What is stored about a person: handing it over, erasing it, and not keeping it for ever."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime, timedelta

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import sets
from bot.classroom.access import Visit, may_teach
from bot.classroom.classes import fingerprint
from bot.store import answers, erasure, learning, material, people, work
from bot.store.answers import Marked
from bot.store.base import Json
from bot.store.tables.school import Departure, Person
from bot.store.tables.work import Attempt


def _answer(marked: Marked, sealed: Collection[int]) -> Json:
    answer = marked.answer
    given = {
        "question": marked.item.prompt,
        "options": answer.shown_options,
        "your_answer": answer.response,
        "purpose": answer.purpose,
        "with_hint": answer.hinted,
        "shown_at": answer.shown_at,
        "answered_at": answer.answered_at,
    }
    if marked.item.set_id in sealed:
        # Even the question and the retries of earlier homework would help in the test.
        return {"answered_at": answer.answered_at, "hidden_until_the_test_ends": True}
    return given | {
        "key": marked.item.answer,
        "verdict": marked.verdict,
        "mark": marked.mark,
        "appealed": marked.appealed,
    }


def _uncounted(attempt: Attempt, sealed: Collection[int]) -> Json:
    item = attempt.item
    if item and item.set_id in sealed:
        return {"hidden_until_the_test_ends": True}
    return {"question": item.prompt if item else None, "you_typed": attempt.uncounted}


async def stored_about(visit: Visit) -> Json:
    session, person = visit.session, visit.person
    sealed, draft = await visit.sealed_sets(), await material.draft_of(session, person.id)
    own_sets = [
        item_set
        for personal in (True, False)
        for item_set in await material.sets_of(session, person.id, personal=personal)
    ]
    return {
        "telegram_id": person.id,
        "name_as_a_teacher": person.teacher_name,
        "language": person.language,
        "time_zone": person.zone,
        "reminder_hour": person.reminder_hour,
        "last_seen": person.seen_at,
        "classes": [
            {"class": c.name, "name": m.name, "standing": m.standing, "joined_at": m.joined_at}
            for m, c in await people.memberships(session, person.id)
        ],
        "classes_taught": [c.name for c in await people.classes_of(session, person.id)],
        "assignments": [
            {
                "set": attempt.title,
                "mode": attempt.mode,
                "finished_at": attempt.finished_at,
                "due_at": await work.deadline(session, attempt.assignment, person.id),
            }
            for attempt in await work.assigned_attempts(session, person.id)
            if attempt.assignment
        ],
        "answers": [_answer(m, sealed) for m in await answers.by_person(session, person.id)],
        "not_counted_as_answers": [
            _uncounted(each, sealed) for each in await work.with_uncounted_text(session, person.id)
        ],
        "option_ratings": [
            {"question": prompt, "option": text, "plausibility": points, "right": points is None}
            for prompt, text, points in await learning.ratings_by(session, person.id)
        ],
        "sets": [
            {"name": s.name, "items": [asdict(c) for c in await sets.contents(visit, s)]}
            for s in own_sets
        ],
        "unfinished_set": {"name": draft.title, "text": draft.text} if draft else None,
    }


async def forget(session: AsyncSession, person: Person) -> None:
    await _erase(session, person)
    await erasure.erase_stray_responses(session)


async def _erase(session: AsyncSession, person: Person) -> None:
    for _, school_class in await people.memberships(session, person.id):
        mark = fingerprint(school_class, person.id)
        await session.merge(Departure(class_id=school_class.id, fingerprint=mark))
    await people.pass_on_invitees(session, person)
    await erasure.erase_person(session, person)


async def expire(
    session: AsyncSession, listed_teachers: Collection[int], days: int, now: datetime
) -> None:
    """Erase old answers, and everyone but teachers who has stayed away for as long."""
    cutoff = now - timedelta(days=days)
    for person in await erasure.unseen_since(session, cutoff):
        # Erasing a former teacher would take along a class that a colleague still teaches.
        if not may_teach(person, listed_teachers) and not await people.classes_of(
            session, person.id
        ):
            await _erase(session, person)
    await erasure.erase_work_before(session, cutoff)
