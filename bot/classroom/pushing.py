"""From "push this set" to assignments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.classroom import assignments
from bot.classroom.access import Visit
from bot.classroom.names import name_key
from bot.store import work
from bot.store.tables.material import ItemSet
from bot.store.tables.school import SchoolClass
from bot.store.tables.work import Assignment, Mode, Plan
from engine.errors import InputError
from engine.sentences import sentence

MAX_REQUEST_CHARACTERS = 400
# The same push again so soon is a slip; later it is revision.
REPEAT_AFTER = timedelta(hours=12)

_TO = re.compile(r"\b(?:to|an)\b", re.IGNORECASE)
_AND = re.compile(r",|\b(?:and|und)\b", re.IGNORECASE)
_CLAUSE = re.compile(
    r",? (?:(?P<test>(?:as an? |as |als )?test)|(?P<polls>(?:as |als )?(?:polls?|umfragen?))"
    r"|(?P<due>due|by|until|bis)|(?P<opens>from|ab))\b",
    re.IGNORECASE,
)


@dataclass
class Request:
    """What `SET to CLASS, CLASS as test from TIME due TIME` asks for, as far as it is clear."""

    item_set: ItemSet | None = None
    classes: list[SchoolClass] = field(default_factory=list)
    unknown_class: bool = False
    clauses: dict[str, str] = field(default_factory=dict)


def _classes_in(words: str, classes: Mapping[str, SchoolClass]) -> list[SchoolClass]:
    keys = [name_key(words)]
    if keys[0] not in classes:
        keys = list(dict.fromkeys(name_key(part) for part in _AND.split(words) if part.strip()))
    return [classes[key] for key in keys] if all(key in classes for key in keys) else []


def read_request(
    words: str, sets: Mapping[str, ItemSet], classes: Mapping[str, SchoolClass]
) -> Request:
    """Names may themselves hold "to", "test" or "from", so every way to cut the words is tried."""
    words = " ".join(words.split())[:MAX_REQUEST_CHARACTERS]
    marks = list(_CLAUSE.finditer(words))
    starts = [*(mark.start() for mark in marks), len(words)]
    partial = Request()
    for first in reversed(range(len(starts))):  # The longest names first.
        names = words[: starts[first]]
        clauses = {
            str(mark.lastgroup): words[mark.end() : end].strip()
            for mark, end in zip(marks[first:], starts[first + 1 :], strict=True)
        }
        readings = [Request(sets.get(name_key(names)), clauses=clauses)]
        for to in _TO.finditer(names):
            named = _classes_in(names[to.end() :], classes)
            item_set = sets.get(name_key(names[: to.start()]))
            readings.append(Request(item_set, named, not named, clauses))
        for space in re.finditer(" ", names):  # The "to" may be left out.
            if named := _classes_in(names[space.end() :], classes):
                item_set = sets.get(name_key(names[: space.start()]))
                readings.append(Request(item_set, named, clauses=clauses))
        readings = [reading for reading in readings if reading.item_set]
        clear = [reading for reading in readings if not reading.unknown_class]
        if clear:
            # Learners are told at once, so anything with two readings is left to the buttons.
            return clear[0] if len(clear) == 1 else Request()
        partial = readings[-1] if readings else partial
    return partial


async def begin_plan(visit: Visit, item_set: ItemSet, classes: list[SchoolClass]) -> Plan:
    await work.clear_plans(visit.session, visit.person.id)
    plan = Plan(
        teacher_id=visit.person.id,
        set_id=item_set.id,
        class_ids=[school_class.id for school_class in classes],
        mode=Mode.HOMEWORK,
        group_id=visit.person.pushing_to,
    )
    visit.person.pushing_to = None
    visit.session.add(plan)
    await visit.session.flush()
    return plan


async def check(visit: Visit, plan: Plan) -> tuple[ItemSet, list[SchoolClass], datetime]:
    """What would be pushed to whom and when, unless there is a reason to refuse."""
    session = visit.session
    item_set = await visit.class_set(plan.set_id)
    classes = [c for c in await visit.active_classes() if c.id in plan.class_ids]
    if not classes:
        raise InputError(sentence("Choose a class first."))
    if plan.mode is Mode.TEST and plan.due_at is None:
        raise InputError(sentence("A test needs a deadline. Set one first."))
    if plan.group_id and len(classes) > 1:
        raise InputError(sentence("A group gets the link of one class. Choose just one."))
    opens_at = max(plan.opens_at or visit.now, visit.now)
    assignments.check_times(opens_at, plan.due_at)
    for earlier in await work.assignments(session, visit.person.id, set_id=item_set.id):
        twin = earlier.class_id in plan.class_ids and earlier.mode is plan.mode
        if twin and abs(opens_at - earlier.opens_at) < REPEAT_AFTER:
            raise InputError(
                sentence(
                    "{school_class} has “{name}” already. See /assignments.",
                    school_class=earlier.school_class.name,
                    name=item_set.name,
                )
            )
    return item_set, classes, opens_at


async def carry_out(visit: Visit, plan: Plan) -> list[Assignment]:
    session = visit.session
    item_set, classes, opens_at = await check(visit, plan)
    for school_class in classes:
        school_class.zone = school_class.zone or visit.person.zone
    made = [
        Assignment(
            item_set=item_set,
            school_class=school_class,
            mode=plan.mode,
            opens_at=opens_at,
            due_at=plan.due_at,
            group_id=plan.group_id,
        )
        for school_class in classes
    ]
    session.add_all(made)
    await session.delete(plan)
    await session.flush()
    for assignment in made:
        await assignments.open_if_time(visit, assignment)
        assignments.schedule(visit, assignment)
    return made
