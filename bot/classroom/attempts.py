"""A learner's way through an assignment: what is shown, and what they answer."""

import asyncio
from datetime import datetime, timedelta
from random import Random

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom.owned import GONE
from bot.store import answers, people, work
from bot.store.tables import Answer, Assignment, Attempt, Awaited, Option, Person, Purpose
from engine.errors import InputError
from engine.grading.judge import JUDGE_VERSION, judge
from engine.grading.normalise import answer_key
from engine.grading.verdict import Verdict
from engine.items import Card

# What a learner types after so long is more likely "hello" than an answer.
AWAY_AFTER = timedelta(minutes=30)
MAX_ANSWER_CHARACTERS = 600


async def own(session: AsyncSession, person: Person, attempt_id: int) -> Attempt:
    attempt = await session.get(Attempt, attempt_id)
    if attempt is None or attempt.person_id != person.id:
        raise InputError(GONE)
    return attempt


async def start(
    session: AsyncSession, person: Person, assignment_id: int, now: datetime, random: Random
) -> Attempt:
    """Begin the assignment, or go on where the learner stopped."""
    assignment = await session.get(Assignment, assignment_id)
    if assignment is None or not await people.membership(session, assignment.class_id, person.id):
        raise InputError(GONE)
    attempt = await work.attempt_at(session, assignment_id, person.id)
    if attempt is None:
        attempt = Attempt(assignment=assignment, person_id=person.id)
        await _turn_to(session, attempt, 1, now, random)
        session.add(attempt)
        await session.flush()
    show(person, attempt, now)
    return attempt


def show(person: Person, attempt: Attempt, now: datetime) -> None:
    """Note that the attempt's item is on the learner's screen from now."""
    if attempt.item:
        attempt.shown_at = now
        person.expect(Awaited.ANSWER, attempt.id)
    elif (person.awaited, person.subject_id) == (Awaited.ANSWER, attempt.id):
        person.expect(None)


def options_shown(attempt: Attempt) -> list[Option]:
    by_id = {option.id: option for option in attempt.item.options} if attempt.item else {}
    return [by_id[option_id] for option_id in attempt.shown_options]


def is_reply(attempt: Attempt, sent_at: datetime) -> bool:
    """Was this typed with the card in view: not before it appeared, nor long after?"""
    return attempt.shown_at <= sent_at <= attempt.shown_at + AWAY_AFTER


async def pick(
    session: AsyncSession, attempt: Attempt, place: int, now: datetime, random: Random
) -> None:
    options = options_shown(attempt)
    if place >= len(options):
        raise InputError(GONE)
    option = options[place]
    answer = Answer(
        option_id=option.id,
        response=option.text,
        verdict=Verdict.CORRECT if option.is_key else Verdict.WRONG,
        reason="",
    )
    await _record(session, attempt, answer, now, random)


async def type_in(
    session: AsyncSession, attempt: Attempt, typed: str, now: datetime, random: Random
) -> None:
    assert attempt.item is not None
    if len(typed) > MAX_ANSWER_CHARACTERS:
        raise InputError("That is too long to be the answer, so I have not counted it. Try again.")
    # In a thread, because a language's dictionary is loaded on first use.
    judgement = await asyncio.to_thread(
        judge,
        Card(attempt.item.prompt, attempt.item.answer),
        typed,
        language=attempt.assignment.item_set.language,
        others=await work.other_cards(session, attempt.item),
    )
    answer = Answer(
        response=typed,
        verdict=judgement.verdict,
        reason=judgement.reason,
        judge_version=JUDGE_VERSION,
    )
    await _record(session, attempt, answer, now, random)


async def _record(
    session: AsyncSession, attempt: Attempt, answer: Answer, now: datetime, random: Random
) -> None:
    item = attempt.item
    assert item is not None
    if attempt.person_id == attempt.assignment.item_set.teacher_id:
        answer.purpose = Purpose.TRIAL
    elif await answers.has_answered(session, attempt.person_id, item.id):
        answer.purpose = Purpose.REPEAT  # They are in two classes that both got this set.
    else:
        answer.purpose = Purpose.FIRST
    answer.attempt_id, answer.person_id, answer.item_id = attempt.id, attempt.person_id, item.id
    # Emoji and punctuation normalise to nothing, yet are not all one answer.
    answer.response_key = answer_key(answer.response) or answer.response
    answer.shown_options, answer.shown_at = attempt.shown_options, attempt.shown_at
    answer.answered_at = now
    await _turn_to(session, attempt, item.number + 1, now, random)
    session.add(answer)


async def _turn_to(
    session: AsyncSession, attempt: Attempt, number: int, now: datetime, random: Random
) -> None:
    item = await work.item_numbered(session, attempt.assignment.set_id, number)
    option_ids = [option.id for option in item.options] if item else []
    random.shuffle(option_ids)
    attempt.item, attempt.shown_options, attempt.shown_at = item, option_ids, now
    attempt.finished_at = None if item else now
