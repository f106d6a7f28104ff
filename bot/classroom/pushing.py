"""From "push this set" to assignments, by way of a plan."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.classroom import assignments
from bot.classroom.access import GoneError, Visit
from bot.classroom.names import is_numbered
from bot.classroom.times import read_time
from bot.store import material, work
from bot.store.tables.material import ItemSet
from bot.store.tables.school import SchoolClass
from bot.store.tables.work import Assignment, Mode, Plan
from engine.errors import InputError
from engine.sentences import sentence

# The same push again so soon is a slip; later it is revision.
REPEAT_AFTER = timedelta(hours=12)


async def begin_plan(
    visit: Visit,
    item_set: ItemSet | None,
    classes: Sequence[SchoolClass] = (),
    group_id: int | None = None,
) -> Plan:
    """A teacher's only class is chosen for them."""
    active = await visit.active_classes()
    await work.clear_plans(visit.session, visit.person.id)
    plan = Plan(
        teacher_id=visit.person.id,
        set_id=item_set.id if item_set else None,
        class_ids=[each.id for each in (active if len(active) == 1 and not classes else classes)],
        mode=Mode.HOMEWORK,
        group_id=group_id,
    )
    visit.session.add(plan)
    await visit.session.flush()
    return plan


async def may_be_superseded(visit: Visit, item_set: ItemSet, sets: Sequence[ItemSet]) -> bool:
    """A list that is sent again to mend it becomes "Animals (2)", which "Animals" may then mean.

    Once both are in use, each goes by its own name.
    """
    second = next((each for each in sets if is_numbered(each.name, item_set.name)), None)
    if second is None:
        return False
    if not await work.is_pushed(visit.session, item_set.id):
        return True
    return second is sets[0] and not await work.is_pushed(visit.session, second.id)


async def set_of(visit: Visit, plan: Plan) -> ItemSet:
    if plan.set_id is None:
        raise GoneError
    return await visit.class_set(plan.set_id)


async def zone_for(visit: Visit, plan: Plan) -> ZoneInfo | None:
    """That of the first chosen class, or else the teacher's own."""
    chosen = [c.zone for c in await visit.active_classes() if c.id in plan.class_ids]
    return next((ZoneInfo(zone) for zone in [*chosen, visit.person.zone] if zone), None)


async def set_times(visit: Visit, plan: Plan, typed: Mapping[str, str]) -> None:
    """From the words for when it "opens", and for when it is "due"."""
    zone = await zone_for(visit, plan)
    if zone and "opens" in typed:
        plan.opens_at = read_time(typed["opens"], visit.now, zone, opening=True)
    if zone and "due" in typed:
        plan.due_at = assignments.read_deadline(typed["due"], visit.now, zone, plan.opens_at)


def lacks_deadline(plan: Plan) -> bool:
    return plan.mode is Mode.TEST and plan.due_at is None


@dataclass(frozen=True)
class Push:
    """What a plan comes to. `had` holds the assignments that it would only repeat."""

    item_set: ItemSet
    classes: list[SchoolClass]
    had: list[Assignment]
    opens_at: datetime


async def check(visit: Visit, plan: Plan) -> Push:
    item_set = await set_of(visit, plan)
    classes = [c for c in await visit.active_classes() if c.id in plan.class_ids]
    if not classes:
        raise InputError(sentence("Choose a class first."))
    if lacks_deadline(plan):
        raise InputError(sentence("A test needs a deadline. Set one first."))
    if plan.group_id and len(classes) > 1:
        raise InputError(sentence("A group gets the link of one class. Choose just one."))
    if not await material.current_ids(visit.session, item_set.id):
        raise InputError(sentence("Every item of this set is void, so there is nothing to ask."))
    opens_at = max(plan.opens_at or visit.now, visit.now)
    assignments.check_times(opens_at, plan.due_at)
    had = {
        earlier.school_class: earlier
        for earlier in await work.assignments(visit.session, visit.person.id, set_id=item_set.id)
        if earlier.school_class in classes
        and earlier.mode is plan.mode
        and abs(opens_at - earlier.opens_at) < REPEAT_AFTER
        and not assignments.is_over(earlier, opens_at)
    }
    return Push(item_set, [c for c in classes if c not in had], list(had.values()), opens_at)


async def carry_out(visit: Visit, plan: Plan) -> list[Assignment]:
    session, push = visit.session, await check(visit, plan)
    for school_class in push.classes:
        school_class.zone = school_class.zone or visit.person.zone
    for earlier in push.had:
        earlier.group_id = plan.group_id or earlier.group_id
    made = [
        Assignment(
            item_set=push.item_set,
            school_class=school_class,
            mode=plan.mode,
            opens_at=push.opens_at,
            due_at=plan.due_at,
            group_id=plan.group_id,
        )
        for school_class in push.classes
    ]
    session.add_all(made)
    await session.delete(plan)
    await session.flush()
    for assignment in made:
        await assignments.open_if_time(visit, assignment)
        assignments.schedule(visit, assignment)
    return made
