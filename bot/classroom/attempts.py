"""A learner's way through a list of items: what is shown, and what they answer."""

from datetime import datetime, timedelta
from random import Random

from bot.classroom import marking, practice
from bot.classroom.access import GoneError, Visit
from bot.store import answers, inbox, material, people, rulings, work
from bot.store.inbox import Topic
from bot.store.tables.material import Item, ItemSet, Option
from bot.store.tables.school import Awaited
from bot.store.tables.work import Assignment, Attempt, Mode, Purpose, Ruling
from engine.cloze.set_options import as_option
from engine.errors import InputError
from engine.grading.verdict import Verdict
from engine.items import Card
from engine.sentences import sentence

# How long feedback waits for the worker before the rules' verdict is shown as provisional.
PATIENCE = timedelta(seconds=2)
MAX_ANSWER_CHARACTERS = 600


class ClosedError(InputError):
    """The attempt cannot go on, at least for now."""


async def check_unsealed(visit: Visit, set_id: int) -> None:
    if set_id in await visit.sealed_sets():
        raise ClosedError(sentence("This set is in a test. It opens again after the deadline."))


async def _check_assignment(visit: Visit, assignment: Assignment, at: datetime) -> None:
    is_member = await people.is_active(visit.session, (assignment.class_id, visit.person.id))
    if not is_member or not assignment.opened or assignment.school_class.archived:
        raise GoneError
    if assignment.mode is not Mode.TEST:
        await check_unsealed(visit, assignment.set_id)
    elif (due := await work.deadline(visit.session, assignment, visit.person.id)) and due <= at:
        raise ClosedError(sentence("This test is over. /progress shows your results."))


async def check_open(visit: Visit, attempt: Attempt, at: datetime) -> None:
    """`at` is when the learner acted, so that a busy bot costs nobody a deadline."""
    if attempt.assignment:
        await _check_assignment(visit, attempt.assignment, at)
    elif attempt.mode is Mode.PRACTICE:
        sealed = await visit.sealed_sets()
        if sealed and await material.any_in_sets(visit.session, attempt.item_ids, sealed):
            raise ClosedError(sentence("A test has begun. Start a new round with /practice."))


async def _begin(visit: Visit, attempt: Attempt, item_ids: list[int], random: Random) -> Attempt:
    attempt.person_id, attempt.item_ids = visit.person.id, list(item_ids)
    attempt.place = attempt.step = 0
    attempt.item, attempt.shown_options, attempt.shown_at = None, [], visit.now
    visit.session.add(attempt)
    await visit.session.flush()
    await _turn_to_place(visit, attempt, random)
    return attempt


async def start(visit: Visit, assignment_id: int, random: Random) -> Attempt:
    """Begin the assignment, or go on where the learner stopped. There is one attempt."""
    assignment = await work.assignment_with_id(visit.session, assignment_id)
    if assignment is None:
        raise GoneError
    await _check_assignment(visit, assignment, visit.now)
    if attempt := await work.attempt_at(visit.session, assignment_id, visit.person.id):
        return attempt
    attempt = Attempt(assignment=assignment, mode=assignment.mode, title=assignment.item_set.name)
    return await _begin(visit, attempt, assignment.item_ids, random)


async def start_trial(visit: Visit, item_set: ItemSet, random: Random) -> Attempt:
    attempt = Attempt(assignment=None, mode=Mode.TRIAL, title=item_set.name)
    item_ids = await material.current_ids(visit.session, item_set.id)
    return await _begin(visit, attempt, item_ids, random)


async def start_practice(visit: Visit, item_ids: list[int], random: Random) -> Attempt:
    attempt = Attempt(assignment=None, mode=Mode.PRACTICE, title="")
    return await _begin(visit, attempt, item_ids, random)


async def pass_over_removed(visit: Visit, attempt: Attempt, random: Random) -> bool:
    """Move on if the item on the screen has been voided or deleted. Says whether it was."""
    removed = attempt.item.void if attempt.item else attempt.place < len(attempt.item_ids)
    if removed:
        await _turn_to_place(visit, attempt, random)
    return removed


def show(visit: Visit, attempt: Attempt) -> None:
    """Note that the attempt's item is on the learner's screen from now."""
    attempt.held = False
    if attempt.item:
        attempt.shown_at = visit.now
        visit.person.expect(Awaited.ANSWER, attempt.id)
    elif visit.person.is_answering(attempt.id):
        visit.person.expect(None)


def is_retry(attempt: Attempt) -> bool:
    return attempt.finished_at is not None


def allows_hints(attempt: Attempt) -> bool:
    """Only where no score is at stake."""
    return attempt.mode is Mode.PRACTICE or is_retry(attempt)


def can_skip(attempt: Attempt) -> bool:
    return attempt.place + 1 < len(attempt.item_ids)


async def skip(visit: Visit, attempt: Attempt, random: Random) -> None:
    """Leave the item for the end of the round."""
    ids, place = attempt.item_ids, attempt.place
    attempt.item_ids = [*ids[:place], *ids[place + 1 :], ids[place]]
    await _turn_to_place(visit, attempt, random)


def _right_options(item: Item) -> set[str]:
    """A card that is practised as a choice has no stored options."""
    stored = {option.text for option in item.options if option.is_key}
    return stored or {as_option(Card(item.prompt, item.answer))}


def take_hint(attempt: Attempt, random: Random) -> None:
    """Of a choice, one wrong option goes. A typed item shows how it begins."""
    assert attempt.item is not None
    if not allows_hints(attempt):
        raise GoneError
    right = _right_options(attempt.item)
    wrong = [text for text in attempt.shown_options if text not in right]
    if len(wrong) > 1 and not attempt.hinted:
        gone = random.choice(wrong)
        attempt.shown_options = [text for text in attempt.shown_options if text != gone]
    attempt.hinted = True
    attempt.step += 1  # The buttons' places have changed.


async def pick(visit: Visit, attempt: Attempt, place: int, random: Random) -> None:
    assert attempt.item is not None
    if place >= len(attempt.shown_options):
        raise GoneError
    text = attempt.shown_options[place]
    option = next((option for option in attempt.item.options if option.text == text), None)
    verdict = Verdict.CORRECT if text in _right_options(attempt.item) else Verdict.WRONG
    await _record(visit, attempt, random, text, verdict, option=option)


async def give_up(visit: Visit, attempt: Attempt, random: Random) -> None:
    await _record(visit, attempt, random, "", Verdict.WRONG)


async def type_in(visit: Visit, attempt: Attempt, typed: str, random: Random) -> None:
    assert attempt.item is not None
    ruling = await marking.ruling_for(visit, attempt.item, typed)
    await _record(visit, attempt, random, typed, ruling.verdict, ruling=ruling)
    if attempt.mode is Mode.TEST or not ruling.is_provisional:
        return
    # Once the worker has kept anyone waiting too long, nobody else waits for it.
    if not await rulings.any_asked_by(visit.session, visit.now - PATIENCE):
        attempt.held = True
        marked = await answers.just_given(visit.session, attempt.id)
        assert marked is not None
        inbox.add_event(
            visit.session,
            Topic.VERDICT_OVERDUE,
            person_id=visit.person.id,
            subject_id=marked.answer.id,
            due_at=visit.now + PATIENCE,
        )


async def _purpose(visit: Visit, attempt: Attempt) -> Purpose:
    if is_retry(attempt):
        return Purpose.RETRY
    if attempt.mode is Mode.PRACTICE:
        return Purpose.PRACTICE
    if not attempt.assignment or await teaches(visit, attempt.assignment):
        return Purpose.TRIAL
    return Purpose.REPEAT if await answers.seen_before(visit.session, attempt.id) else Purpose.FIRST


async def teaches(visit: Visit, assignment: Assignment) -> bool:
    if not visit.is_teacher:
        return False
    return assignment.school_class in await people.classes_of(visit.session, visit.person.id)


async def _record(
    visit: Visit,
    attempt: Attempt,
    random: Random,
    response: str,
    verdict: Verdict,
    *,
    option: Option | None = None,
    ruling: Ruling | None = None,
) -> None:
    assert attempt.item is not None
    given = answers.Given(
        attempt_id=attempt.id,
        step=attempt.step,
        person_id=attempt.person_id,
        item_id=attempt.item.id,
        purpose=await _purpose(visit, attempt),
        shown_options=attempt.shown_options,
        hinted=attempt.hinted,
        shown_at=attempt.shown_at,
        answered_at=visit.now,
        response=response,
        verdict=verdict,
        option_id=option.id if option else None,
        response_key=ruling.response_key if ruling else None,
        judge_version=ruling.judge_version if ruling else None,
    )
    await answers.add(visit.session, given)
    attempt.place += 1
    await _turn_to_place(visit, attempt, random)


async def _next_item(visit: Visit, attempt: Attempt) -> Item | None:
    while attempt.place < len(attempt.item_ids):
        item = await material.item_with_id(visit.session, attempt.item_ids[attempt.place])
        if item and not item.void:
            return item
        ids, place = attempt.item_ids, attempt.place
        attempt.item_ids = [*ids[:place], *ids[place + 1 :]]
    return None


async def _turn_to_place(visit: Visit, attempt: Attempt, random: Random) -> None:
    item = await _next_item(visit, attempt)
    if item is None and attempt.finished_at is None:
        attempt.finished_at = visit.now
        if attempt.mode in (Mode.HOMEWORK, Mode.TRIAL):
            given = await answers.first_round(visit.session, attempt.id)
            attempt.item_ids, attempt.place = [m.item.id for m in given if m.mark < 1], 0
            item = await _next_item(visit, attempt)
    options = [option.text for option in item.offered] if item else []
    if item and not options and attempt.mode is Mode.PRACTICE:
        options = await practice.options_for(visit, item)
    random.shuffle(options)
    attempt.item, attempt.shown_options, attempt.shown_at = item, options, visit.now
    attempt.message_id = attempt.posted_at = attempt.uncounted = None
    attempt.hinted = False
    attempt.step += 1
