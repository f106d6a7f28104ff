"""Scores and item figures, derived from the answer log each time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import cycle
from string import ascii_lowercase

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom.classes import zone_of
from bot.store import answers, material, people, work
from bot.store.tables.material import Item
from bot.store.tables.school import Member
from bot.store.tables.work import Assignment, Attempt
from engine.reports.gradebook import Gradebook, GradeRow
from engine.statistics.figures import AskedItem, GivenAnswer, SetFigures, analyse


@dataclass(frozen=True)
class Score:
    """How far one learner is with one assignment."""

    member: Member
    started: bool
    finished_at: datetime | None
    answered: int
    marks: float
    asked: int
    due_at: datetime | None

    @property
    def out_of(self) -> int:
        return self.answered if self.finished_at else self.asked

    @property
    def late(self) -> bool:
        return bool(self.finished_at and self.due_at and self.finished_at > self.due_at)


def _variants(items: Sequence[Item]) -> dict[int, str]:
    """A letter for each version, of the items that come in several."""
    versions = defaultdict(list)
    for item in items:
        versions[item.number].append(item.id)
    several = (ids for ids in versions.values() if len(ids) > 1)
    return {
        item_id: letter for ids in several for item_id, letter in zip(ids, cycle(ascii_lowercase))
    }


def analysed(items: Sequence[Item], given: Iterable[tuple[int, int, str, float]]) -> SetFigures:
    variants = _variants(items)
    asked = {
        item.id: AskedItem(
            item.id,
            item.number,
            item.prompt,
            item.answer,
            tuple((option.text, option.is_key) for option in item.offered),
            variants.get(item.id, ""),
        )
        for item in items
    }
    return analyse(list(asked.values()), [GivenAnswer(*row) for row in given if row[1] in asked])


async def items_given(session: AsyncSession, assignments: Sequence[Assignment]) -> list[Item]:
    """The versions that these assignments of one set ask, void ones included."""
    given = {item_id for assignment in assignments for item_id in assignment.item_ids}
    versions = await material.all_versions(session, assignments[0].set_id) if given else []
    return [item for item in versions if item.id in given]


async def figures(session: AsyncSession, assignments: Sequence[Assignment]) -> SetFigures:
    items = [item for item in await items_given(session, assignments) if not item.void]
    given = await answers.first_attempts(session, [a.id for a in assignments])
    answered = {item_id for _, item_id, _, _ in given}
    # A version that nobody has reached says nothing beside one that has answers.
    numbers = {item.number for item in items if item.id in answered}
    return analysed([i for i in items if i.id in answered or i.number not in numbers], given)


async def out_of(session: AsyncSession, assignment: Assignment) -> int:
    return len(set(assignment.item_ids) - await material.void_ids(session, assignment.set_id))


async def out_of_for(session: AsyncSession, attempt: Attempt, answered: int) -> int:
    """Whoever has finished was asked all that counted then, even if more counts now."""
    if attempt.finished_at or attempt.assignment is None:
        return answered
    return await out_of(session, attempt.assignment)


async def _learners(session: AsyncSession, assignment: Assignment) -> list[Member]:
    teachers = await people.teachers_of(session, assignment.school_class)
    roster = await people.roster(session, assignment.class_id)
    return [member for member in roster if member.person not in teachers]


async def scores(
    session: AsyncSession, assignment: Assignment, only: Member | None = None
) -> list[Score]:
    totals = await answers.scores(session, assignment.id, only.person_id if only else None)
    progress = await work.progress_in(session, assignment.id)
    extensions = await work.extensions(session, assignment.id)
    count = await out_of(session, assignment)
    return [
        Score(
            m,
            m.person_id in progress,
            progress.get(m.person_id, (None,))[0],
            *totals.get(m.person_id, (0, 0.0)),
            asked=count,
            due_at=extensions[m.person_id].due_at
            if m.person_id in extensions
            else assignment.due_at,
        )
        for m in ([only] if only else await _learners(session, assignment))
    ]


async def completion(session: AsyncSession, assignments: Sequence[Assignment]) -> tuple[int, int]:
    """How many learners have finished, of how many. One who was given it twice counts once."""
    finished, everyone = set[int](), set[int]()
    for assignment in assignments:
        progress = await work.progress_in(session, assignment.id)
        learners = {member.person_id for member in await _learners(session, assignment)}
        finished |= {person for person, (at, _) in progress.items() if at and person in learners}
        everyone |= learners
    return len(finished), len(everyone)


def label(assignment: Assignment) -> str:
    return f"{assignment.opens_at.astimezone(zone_of(assignment.school_class)):%Y-%m-%d}"


async def set_gradebook(session: AsyncSession, assignments: Sequence[Assignment]) -> Gradebook:
    """A column for each item. Its versions share one."""
    items = [item for item in await items_given(session, assignments) if not item.void]
    columns = {item.number: f"{item.number}. {item.answer}" for item in items}
    number_of = {item.id: item.number for item in items}
    repeated = len({assignment.class_id for assignment in assignments}) < len(assignments)
    rows = []
    for assignment in reversed(assignments):
        marks: dict[int, dict[int, float]] = defaultdict(dict)
        for person_id, item_id, mark in await answers.marks(session, assignment.id):
            marks[person_id][number_of[item_id]] = mark
        name = assignment.school_class.name + (f" {label(assignment)}" if repeated else "")
        rows += [
            GradeRow(member.name, name, [marks[member.person_id].get(n) for n in columns])
            for member in await _learners(session, assignment)
        ]
    return Gradebook(list(columns.values()), rows)


async def class_gradebook(session: AsyncSession, assignments: Sequence[Assignment]) -> Gradebook:
    """A column for each assignment of one class."""
    columns, marks = [], defaultdict(list)
    for assignment in reversed(assignments):
        count = await out_of(session, assignment)
        columns.append(f"{assignment.item_set.name} {label(assignment)} (/{count})")
        for score in await scores(session, assignment):
            marks[score.member.name].append(score.marks if score.answered else None)
    name = assignments[0].school_class.name
    return Gradebook(columns, [GradeRow(learner, name, row) for learner, row in marks.items()])
