"""An assignment's life: opening, reminding and falling due."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.classroom.access import Visit
from bot.classroom.classes import zone_of
from bot.classroom.times import daytime, read_time
from bot.store import inbox, material, people, work
from bot.store.inbox import Topic
from bot.store.tables.school import Member
from bot.store.tables.work import Assignment, Attempt, Extension, Mode
from engine.errors import InputError
from engine.sentences import sentence

# A reminder goes out at the first of these times before the deadline that is still well ahead.
NOTICES = (timedelta(hours=24), timedelta(hours=2))
NOT_SOONER_THAN = timedelta(hours=3)


def _wake_at(visit: Visit, assignment: Assignment, moment: datetime) -> None:
    inbox.add_event(
        visit.session,
        Topic.ASSIGNMENT_TIME,
        person_id=assignment.school_class.owner_id,
        subject_id=assignment.id,
        due_at=moment,
    )


def is_night(assignment: Assignment, moment: datetime) -> bool:
    school_class = assignment.school_class
    return bool(school_class.zone) and daytime(moment, zone_of(school_class)) != moment


def is_over(assignment: Assignment, moment: datetime) -> bool:
    """Homework never is, as it may be late."""
    due_at = assignment.due_at
    return assignment.mode is Mode.TEST and due_at is not None and due_at <= moment


def schedule(visit: Visit, assignment: Assignment) -> None:
    """Set the alarms. One that is no longer wanted finds nothing to do when it rings."""
    if not assignment.opened:
        _wake_at(visit, assignment, assignment.opens_at)
    if assignment.due_at:
        _wake_at(visit, assignment, assignment.due_at)
    _plan_reminder(visit, assignment, NOTICES)


def _plan_reminder(visit: Visit, assignment: Assignment, notices: Sequence[timedelta]) -> None:
    assignment.remind_at = None
    if due_at := assignment.due_at:
        earliest = max(assignment.opens_at, visit.now) + NOT_SOONER_THAN
        times = (daytime(due_at - notice, zone_of(assignment.school_class)) for notice in notices)
        if moment := next((moment for moment in times if moment >= earliest), None):
            _remind_from(visit, assignment, moment)


def remind_now(visit: Visit, assignment: Assignment) -> None:
    if assignment.reminded_at and visit.now - assignment.reminded_at < NOT_SOONER_THAN:
        raise InputError(sentence("They have been reminded in the last three hours."))
    _remind_from(visit, assignment, visit.now)


def _remind_from(visit: Visit, assignment: Assignment, moment: datetime) -> None:
    """Remind at `moment`, or in the morning if that is at night."""
    while is_night(assignment, moment):
        moment = moment.replace(minute=0, second=0, microsecond=0) + timedelta(hours=1)
    assignment.remind_at = moment
    _wake_at(visit, assignment, moment)


async def open_if_time(visit: Visit, assignment: Assignment) -> bool:
    if assignment.opened or assignment.opens_at > visit.now:
        return False
    assignment.opened = True
    assignment.item_ids = await material.current_ids(visit.session, assignment.set_id)
    return True


async def open_now(visit: Visit, assignment: Assignment) -> bool:
    assignment.opens_at = min(assignment.opens_at, visit.now)
    if just_opened := await open_if_time(visit, assignment):
        schedule(visit, assignment)
    return just_opened


async def to_remind(visit: Visit, assignment: Assignment) -> list[tuple[Member, datetime | None]]:
    """Those who have not finished and still can, with their deadlines, if it is time."""
    if assignment.remind_at is None or assignment.remind_at > visit.now:
        return []
    if is_night(assignment, visit.now):  # The bot was down when it was due.
        _remind_from(visit, assignment, visit.now)
        return []
    assignment.remind_at, assignment.reminded_at = None, visit.now
    # One that the teacher asked for does not use up the one on the day before.
    _plan_reminder(visit, assignment, NOTICES[:1])
    progress = await work.progress_in(visit.session, assignment.id)
    extensions = await work.extensions(visit.session, assignment.id)
    unfinished = [
        (m, extensions[m.person_id].due_at if m.person_id in extensions else assignment.due_at)
        for m in await people.roster(visit.session, assignment.class_id)
        if not progress.get(m.person_id, (None,))[0]
    ]
    can_be_late = assignment.mode is not Mode.TEST
    return [(m, due) for m, due in unfinished if can_be_late or (due and due > visit.now)]


async def results_due(visit: Visit, assignment: Assignment) -> list[tuple[Member, Attempt]]:
    """The test attempts whose deadline has passed and whose result has not been sent."""
    if assignment.mode is not Mode.TEST:
        return []
    session, due, held_by_another_test = visit.session, [], False
    progress = await work.progress_in(session, assignment.id)
    for member in await people.roster(session, assignment.class_id):
        if member.person_id not in progress or progress[member.person_id][1]:
            continue
        if assignment.set_id in await work.sealed_sets(session, member.person_id, visit.now):
            deadline = await work.deadline(session, assignment, member.person_id)
            held_by_another_test |= deadline is not None and deadline <= visit.now
            continue
        if attempt := await work.attempt_at(session, assignment.id, member.person_id):
            attempt.reported = True
            due.append((member, attempt))
    if held_by_another_test:
        _wake_at(visit, assignment, visit.now + timedelta(hours=1))
    return due


def read_deadline(text: str, now: datetime, zone: ZoneInfo, after: datetime | None) -> datetime:
    """For work that starts on Monday, "fri" is the Friday after that. So too for an extension."""
    due_at = read_time(text, now, zone)
    return due_at if after is None or due_at > after else _read_from(text, after, zone) or due_at


def _read_from(text: str, moment: datetime, zone: ZoneInfo) -> datetime | None:
    with suppress(InputError):  # A date that lies before it.
        return read_time(text, moment, zone)
    return None


def check_times(opens_at: datetime, due_at: datetime | None) -> None:
    if due_at and due_at <= opens_at:
        raise InputError(sentence("The deadline must come after the start."))


async def move_deadline(visit: Visit, assignment: Assignment, due_at: datetime | None) -> None:
    if due_at is None and assignment.mode is Mode.TEST:
        raise InputError(sentence("A test needs a deadline. Set one first."))
    check_times(assignment.opens_at, due_at)
    assignment.due_at = due_at
    for extension in (await work.extensions(visit.session, assignment.id)).values():
        if due_at is None or extension.due_at <= due_at:
            await visit.session.delete(extension)
    await work.expect_results_again(visit.session, assignment.id)
    schedule(visit, assignment)


async def extend(visit: Visit, assignment: Assignment, member: Member, due_at: datetime) -> None:
    if assignment.due_at is None or due_at <= assignment.due_at:
        raise InputError(sentence("An extension must end after the class’s deadline."))
    await visit.session.merge(
        Extension(assignment_id=assignment.id, person_id=member.person_id, due_at=due_at)
    )
    if attempt := await work.attempt_at(visit.session, assignment.id, member.person_id):
        attempt.reported = False
    _wake_at(visit, assignment, due_at)
