"""Replacing the generated options that have failed in use, when a set is pushed again."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import editing, evidence, results
from bot.classroom.access import Visit
from bot.classroom.evidence import answer_to, question_of
from bot.classroom.sets import KEY_ORIGIN
from bot.store import answers, jobs, learning, material, work
from bot.store.base import Json
from bot.store.jobs import Job, JobKind, JobState
from bot.store.tables.material import Item, ItemSet, Option
from bot.store.tables.work import Assignment, Mode
from engine.formats.material import FILE_ORIGIN
from engine.items import Distractor, Question
from engine.learning.renewal import Change, Record, changes, renewed
from engine.learning.writers import STUDY_PREFIX
from engine.statistics.figures import ResponseFigures
from engine.statistics.flags import Flag

WRITTEN_BY_PEOPLE = (editing.TEACHER_ORIGIN, FILE_ORIGIN, KEY_ORIGIN)


@dataclass(frozen=True)
class Renewal:
    item: Item
    question: Question
    changes: list[Change]


def fingerprint(proposal: Sequence[Renewal]) -> int:
    """For a button, so that a tap makes only the changes that the teacher has read."""
    listed = [(r.item.id, old.text, new.text) for r in proposal for old, new in r.changes]
    return zlib.crc32(repr(listed).encode()) % 10**9


def _is_generated(origin: str) -> bool:
    """A study's options are not, in this sense: replacing the weak ones would spoil it."""
    return origin not in WRITTEN_BY_PEOPLE and not origin.startswith(STUDY_PREFIX)


async def _may_improve(session: AsyncSession, set_id: int) -> bool:
    """Asked first, so that pushing a long list of cards stays quick."""
    is_pushed = await work.is_pushed(session, set_id)
    return is_pushed and any(map(_is_generated, await learning.origins_in(session, set_id)))


def _is_renewable(item: Item) -> bool:
    """The spares were checked against the key that the item was made with, and a new version
    has one key only."""
    keys = [option for option in item.offered if option.is_key]
    is_as_made = all((o.origin == KEY_ORIGIN) == (o.text == item.answer) for o in item.offered)
    others_can_go = all(o.text == item.answer or _is_generated(o.origin) for o in keys)
    return is_as_made and others_can_go and any(_is_generated(o.origin) for o in item.offered)


async def _histories(session: AsyncSession, set_id: int) -> list[list[Item]]:
    """The versions of each renewable question, the current one last."""
    versions = defaultdict(list)
    for item in await material.all_versions(session, set_id):
        versions[question_of(item)].append(item)
    return [
        history
        for history in versions.values()
        if not (history[-1].retired or history[-1].void) and _is_renewable(history[-1])
    ]


def _question(history: Sequence[Item], accepted: set[tuple[str, str, str]]) -> Question:
    """The current version, with the spares that have never been offered."""
    item = history[-1]
    tried = {option.text for version in history for option in version.offered}
    wrong = [option for option in item.offered if option.text != item.answer]
    spares = [
        option
        for option in item.options
        if option.text not in tried
        and answer_to(item.prompt, item.answer, option.text) not in accepted
    ]
    offered, spare = (tuple(Distractor(o.text, o.origin) for o in some) for some in (wrong, spares))
    return Question(item.prompt, item.answer, offered, spare, item.hint, item.grammar)


def _record(option: Option, figures: Sequence[ResponseFigures], *, is_accepted: bool) -> Record:
    return Record(
        option.text,
        picks=sum(each.picks for each in figures),
        shown=sum(each.shown for each in figures),
        is_right=option.is_key or is_accepted,
        is_suspect=any(each.flag is Flag.STRONGEST for each in figures),
    )


async def proposal(session: AsyncSession, set_id: int) -> list[Renewal]:
    if not await _may_improve(session, set_id):
        return []
    given = await answers.first_attempts(session, answers.assignments_of(set_id))
    versions = [item for item in await material.all_versions(session, set_id) if not item.void]
    figures = defaultdict(list)
    for item, analysed in zip(versions, results.analysed(versions, given).items, strict=True):
        for response in analysed.responses:
            figures[question_of(item), response.text].append(response)
    accepted, found = await evidence.accepted_answers(session), []
    rated_right = await learning.rated_right(session, set_id)
    for history in await _histories(session, set_id):
        item, question = history[-1], _question(history, accepted)
        right = {o.text for version in history for o in version.options if o.id in rated_right}
        records = [
            _record(
                option,
                figures[question_of(item), option.text],
                is_accepted=option.text in right
                or answer_to(item.prompt, item.answer, option.text) in accepted,
            )
            for option in item.offered
            if _is_generated(option.origin)
        ]
        made = changes(records, question.spares)
        # Otherwise the new version would mark a right answer wrong.
        if made and sum(r.is_right for r in records) == sum(old.is_right for old, _ in made):
            found.append(Renewal(item, question, made))
    return found


async def renew(visit: Visit, item_set: ItemSet, proposed: Sequence[Renewal]) -> list[Assignment]:
    """Make the new versions. Returns the homework that gets them, as nobody has begun it."""
    successor = {}
    for each in proposed:
        new = await editing.add_version(visit, each.item, renewed(each.question, each.changes))
        successor[each.item.id] = new.id
    updated = []
    for assignment in await work.assignments(visit.session, visit.person.id, set_id=item_set.id):
        item_ids = [successor.get(item_id, item_id) for item_id in assignment.item_ids]
        can_change = assignment.mode is Mode.HOMEWORK and item_ids != assignment.item_ids
        if can_change and not await work.progress_in(visit.session, assignment.id):
            assignment.item_ids = item_ids
            updated.append(assignment)
    return updated


async def order_spares(visit: Visit, item_set: ItemSet, plan_id: int | None = None) -> None:
    """Have the worker top up the spares. With `plan_id`, that push's proposal is then renewed."""
    session = visit.session
    if await _may_improve(session, item_set.id):
        await jobs.withdraw(session, JobKind.SPARES, item_set.id)
        session.add(
            Job(
                kind=JobKind.SPARES,
                owner_id=item_set.owner_id,
                set_id=item_set.id,
                title="",
                state=JobState.WAITING,
                request={"language": item_set.language, "plan_id": plan_id},
            )
        )


async def stock(session: AsyncSession, set_id: int) -> list[Json]:
    """For the worker: each question's fresh spares, and all the options that it has ever had."""
    return [
        {
            "prompt": history[-1].prompt,
            "key": history[-1].answer,
            "spares": len(_question(history, set()).spares),
            "had": sorted({option.text for version in history for option in version.options}),
            "can_generate": evidence.is_sentence(history[-1]) and not history[-1].grammar,
        }
        for history in await _histories(session, set_id)
    ]


async def add_spares(session: AsyncSession, set_id: int, stocked: Sequence[Question]) -> None:
    """Nobody sees a spare, so this makes no new version."""
    found = {(question.stem, question.key): question.spares for question in stocked}
    for *_, item in await _histories(session, set_id):
        had = {option.text for option in item.options}
        item.options += [
            Option(text=spare.text, origin=spare.origin, is_key=False, spare=True)
            for spare in found.get((item.prompt, item.answer), ())
            if spare.text not in had
        ]
