"""A learner's own practice: their cards and their mistakes, scheduled by FSRS."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import fsrs

from bot.classroom.access import Visit
from bot.store import answers, inbox, material, memories, people
from bot.store.answers import Marked
from bot.store.inbox import Topic
from bot.store.tables.material import Form, Item
from bot.store.tables.work import Memory, Purpose
from engine.cloze.set_options import as_option, options_from_set
from engine.grading.verdict import ACCEPTED, Verdict
from engine.items import Card

ROUND = 15
WRONG_OPTIONS = 3
FEWEST_WRONG_OPTIONS = 2
NEARBY_CARDS = 30

# Without fuzz, so that replaying the log always gives the same schedule.
_SCHEDULER = fsrs.Scheduler(enable_fuzzing=False)


@dataclass(frozen=True)
class Outlook:
    due: list[int]  # item ids, the most overdue first, and then new cards
    next_at: datetime | None
    learned: int
    total: int


def _rating(marked: Marked) -> fsrs.Rating:
    if marked.verdict is Verdict.WRONG:
        return fsrs.Rating.Again
    sure = marked.verdict in ACCEPTED and not marked.answer.hinted
    return fsrs.Rating.Good if sure else fsrs.Rating.Hard


def _remembered(history: list[Marked]) -> Memory:
    last = history[-1]
    # A retry comes seconds after the solution was shown, so it says little about memory.
    reviews = [m for m in history if m.answer.purpose not in (Purpose.RETRY, Purpose.TRIAL)]
    card = fsrs.Card(card_id=last.item.id)
    for marked in reviews:
        card, _ = _SCHEDULER.review_card(card, _rating(marked), marked.answer.answered_at)
    wanted = reviews and (last.item.form is Form.CARD or any(m.mark < 1 for m in reviews))
    # A mistake can be practised at once.
    missed_last = reviews and reviews[-1].verdict is Verdict.WRONG
    return Memory(
        person_id=last.answer.person_id,
        item_id=last.item.id,
        last_answer_id=last.answer.id,
        due_at=(last.answer.answered_at if missed_last else card.due) if wanted else None,
        learned=card.state is fsrs.State.Review,
    )


async def outlook(visit: Visit) -> Outlook:
    session, person_id = visit.session, visit.person.id
    await memories.drop_outdated(session, person_id)
    histories: dict[int, list[Marked]] = defaultdict(list)
    for marked in await answers.by_person(session, person_id, memories.outdated_items(person_id)):
        histories[marked.item.id].append(marked)
    session.add_all(map(_remembered, histories.values()))
    schedule = await memories.schedule(session, person_id, await visit.sealed_sets())
    unseen = await memories.unseen_own_cards(session, person_id)
    return Outlook(
        due=[item_id for item_id, due_at, _ in schedule if due_at <= visit.now] + unseen,
        next_at=next((due_at for _, due_at, _ in schedule if due_at > visit.now), None),
        learned=sum(learned for *_, learned in schedule),
        total=len(schedule) + len(unseen),
    )


async def options_for(visit: Visit, item: Item) -> list[str]:
    """A card is picked until it is learned, and typed from then on. No options means typed."""
    memory = await visit.session.get(Memory, (visit.person.id, item.id))
    if item.form is not Form.CARD or (memory and memory.learned):
        return []
    item_set = await material.set_of(visit.session, item)
    others = await material.other_cards(visit.session, item, NEARBY_CARDS)
    card = Card(item.prompt, item.answer)
    wrong = await asyncio.to_thread(options_from_set, card, others, item_set.language)
    if len(wrong) < FEWEST_WRONG_OPTIONS:
        return []
    return [as_option(card), *(option.text for option in wrong[:WRONG_OPTIONS])]


async def own_zone(visit: Visit) -> ZoneInfo | None:
    """The person's time zone, or else that of one of their classes."""
    classes = await people.memberships(visit.session, visit.person.id)
    zones = [visit.person.zone, *(school_class.zone for _, school_class in classes)]
    return next((ZoneInfo(zone) for zone in zones if zone), None)


def schedule_reminder(visit: Visit, zone: ZoneInfo) -> None:
    person = visit.person
    if person.reminder_hour is None:
        person.remind_at = None
        return
    today = visit.now.astimezone(zone).date()
    times = (
        datetime.combine(today + timedelta(days), time(person.reminder_hour), zone).astimezone(UTC)
        for days in (0, 1)
    )
    person.remind_at = next(moment for moment in times if moment > visit.now)
    inbox.add_event(
        visit.session,
        Topic.PRACTICE_TIME,
        person_id=person.id,
        subject_id=0,
        due_at=person.remind_at,
    )
