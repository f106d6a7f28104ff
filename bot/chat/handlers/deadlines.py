"""Changing an assignment's times, for the class or for one learner, and reminding."""

from functools import partial

from bot.chat.buttons import Action, back, button
from bot.chat.handlers.account import zone_question
from bot.chat.handlers.assignments import WHOLE_CLASS, show_assignment
from bot.chat.handlers.notices import announce, new_deadline
from bot.chat.pages import confirmation, lines, menu
from bot.chat.quiz_screens import work_line
from bot.chat.routes import on_button, on_reply
from bot.chat.turn import Turn
from bot.chat.words import html, plain
from bot.classroom import assignments, classes, results
from bot.classroom.access import GoneError
from bot.classroom.classes import zone_of
from bot.classroom.zones import read_zone
from bot.store.tables.school import Awaited, Member
from bot.store.tables.work import Assignment


async def _whose(turn: Turn, assignment: Assignment, member_id: int) -> Member | None:
    if member_id == WHOLE_CLASS:
        return None
    member, school_class = await turn.member(member_id)
    if school_class.id != assignment.class_id:
        raise GoneError
    return member


def _asks_zone(turn: Turn, assignment: Assignment, member_id: int, *, reminding: bool) -> bool:
    """Without a zone, no time can be read, and night cannot be told from day."""
    if assignment.school_class.zone is None:
        turn.ask(zone_question(), Awaited.WORK_ZONE, assignment.id, member_id, reminding)
    return assignment.school_class.zone is None


@on_reply(Awaited.WORK_ZONE)
async def zone_given(
    turn: Turn, text: str, assignment_id: int, member_id: int, reminding: int
) -> None:
    zone = read_zone(text)
    await classes.set_zone(turn, (await turn.assignment(assignment_id)).school_class, zone)
    turn.say(html("Time zone: {zone}", zone=zone.key))
    await (
        remind(turn, assignment_id) if reminding else ask_deadline(turn, assignment_id, member_id)
    )


@on_button(Action.REMIND, guarded=True)
async def remind(turn: Turn, assignment_id: int) -> None:
    assignment = await turn.assignment(assignment_id)
    if _asks_zone(turn, assignment, WHOLE_CLASS, reminding=True):
        return
    assignments.remind_now(turn, assignment)
    if assignments.is_night(assignment, turn.now):
        turn.toast = plain("It is night, so I will remind them in the morning.")
    else:
        turn.toast = plain("I am reminding those who have not finished.")
    if not turn.press:
        turn.say(turn.toast)


@on_button(Action.EXTEND_WHOM)
async def extend_whom(turn: Turn, assignment_id: int, page: int) -> None:
    scores = await results.scores(turn.session, await turn.assignment(assignment_id))
    choices = [
        button(score.member.name, Action.EXTEND, assignment_id, score.member.id)
        for score in scores
        if score.late or not score.finished_at
    ]
    text = html("Who gets more time?") if choices else html("Nobody needs more time.")
    screen = menu(text, choices, page, Action.EXTEND_WHOM, assignment_id)
    turn.show(screen.plus(back(Action.ASSIGNMENT, assignment_id, 0)))


@on_button(Action.EXTEND)
async def ask_deadline(turn: Turn, assignment_id: int, member_id: int) -> None:
    assignment = await turn.assignment(assignment_id)
    member = await _whose(turn, assignment, member_id)
    if _asks_zone(turn, assignment, member_id, reminding=False):
        return
    name = member.name if member else assignment.school_class.name
    question = lines(
        work_line(assignment, assignment.due_at),
        html("When is it due for {name}? For example: fri 18:00", name=name),
    )
    turn.ask(question, Awaited.NEW_DUE_TIME, assignment_id, member_id)


@on_reply(Awaited.NEW_DUE_TIME)
async def deadline_given(turn: Turn, text: str, assignment_id: int, member_id: int) -> None:
    assignment = await turn.assignment(assignment_id)
    member = await _whose(turn, assignment, member_id)
    after = assignment.due_at if member else assignment.opens_at
    due_at = assignments.read_deadline(text, turn.now, zone_of(assignment.school_class), after)
    if member:
        await assignments.extend(turn, assignment, member, due_at)
    else:
        await assignments.move_deadline(turn, assignment, due_at)
    await show_assignment(turn, assignment_id, 0)
    night = assignments.is_night(assignment, turn.now)
    for score in await results.scores(turn.session, assignment, member):
        if assignment.opened and not score.finished_at and score.due_at == due_at:
            turn.tell(
                score.member.person, partial(new_deadline, assignment, due_at), silently=night
            )


@on_button(Action.NO_DEADLINE, guarded=True)
async def lift_deadline(turn: Turn, assignment_id: int) -> None:
    await assignments.move_deadline(turn, await turn.assignment(assignment_id), None)
    await show_assignment(turn, assignment_id, 0)


@on_button(Action.OPEN_NOW, guarded=True)
async def open_now(turn: Turn, assignment_id: int) -> None:
    assignment = await turn.assignment(assignment_id)
    just_opened = await assignments.open_now(turn, assignment)
    await show_assignment(turn, assignment_id, 0)
    if just_opened and not assignment.school_class.archived:
        await announce(turn, assignment)


@on_button(Action.END_TEST, guarded=True)
async def end_test(turn: Turn, assignment_id: int, confirmed: int) -> None:
    assignment = await turn.assignment(assignment_id)
    if not confirmed:
        question = lines(
            work_line(assignment, assignment.due_at),
            html("End the test now? Learners get their results. Extensions run on."),
        )
        yes = button(plain("Yes, end it"), Action.END_TEST, assignment_id, True)
        turn.show(confirmation(question, yes, back(Action.ASSIGNMENT, assignment_id, 0)))
        return
    if not assignments.is_over(assignment, turn.now):
        await assignments.move_deadline(turn, assignment, turn.now)
    await show_assignment(turn, assignment_id, 0)
