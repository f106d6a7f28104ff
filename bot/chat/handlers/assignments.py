"""Following an assignment: who has finished, reminders, deadlines and extensions."""

from datetime import datetime
from functools import partial

from markupsafe import Markup
from telegram import InlineKeyboardButton

from bot.chat import quiz_screens
from bot.chat.buttons import Action, back, button
from bot.chat.handlers.account import zone_question
from bot.chat.pages import Screen, confirmation, lines, menu, paged
from bot.chat.quiz_screens import work_line
from bot.chat.routes import on_button, on_command, on_event, on_reply
from bot.chat.turn import Turn, message_to
from bot.chat.words import counted, figure, html, moment, plain
from bot.classroom import assignments, results
from bot.classroom.access import GoneError
from bot.classroom.classes import zone_of
from bot.classroom.results import Score
from bot.store import answers, people, work
from bot.store.inbox import Topic
from bot.store.tables.school import Awaited, Member
from bot.store.tables.work import Assignment, Mode

WHOLE_CLASS = 0


def _notice(opening: Markup, assignment: Assignment, due_at: datetime | None) -> Screen:
    start = button(plain("▶️ Start"), Action.START, assignment.id)
    return Screen(lines(opening, work_line(assignment, due_at)), [[start]])


def _new_work(assignment: Assignment) -> Screen:
    size = counted("{n} question", "{n} questions", len(assignment.item_ids))
    opening = html("📚 New work: {size}", size=size)
    if assignment.mode is Mode.TEST:
        opening = html(
            "📝 A test: {size}, one attempt. Results come after the deadline.", size=size
        )
    return _notice(opening, assignment, assignment.due_at)


def _reminder(assignment: Assignment, due_at: datetime | None) -> Screen:
    return _notice(html("⏰ You have not finished this yet:"), assignment, due_at)


def _new_deadline(assignment: Assignment, due_at: datetime | None) -> Screen:
    return _notice(html("🗓 You have a new deadline:"), assignment, due_at)


async def announce(turn: Turn, assignment: Assignment) -> None:
    night = assignments.is_night(assignment, turn.now)
    for member in await people.roster(turn.session, assignment.class_id):
        turn.tell(member.person, partial(_new_work, assignment), silently=night)
    if assignment.group_id:
        link = turn.link(assignment.school_class.code)
        text = lines("📚 " + work_line(assignment, assignment.due_at), link)
        start = InlineKeyboardButton(plain("▶️ Start"), url=link)
        turn.send(message_to(assignment.group_id, Screen(text, [[start]])))


@on_event(Topic.ASSIGNMENT_TIME)
async def time_has_come(turn: Turn, assignment_id: int) -> None:
    assignment = await turn.session.get(Assignment, assignment_id)
    if assignment is None:
        return
    just_opened = await assignments.open_if_time(turn, assignment)
    if assignment.school_class.archived or not assignment.opened:
        return
    is_over = assignment.mode is Mode.TEST and assignment.due_at and assignment.due_at <= turn.now
    if just_opened and not is_over:
        await announce(turn, assignment)
    for member, due_at in await assignments.to_remind(turn, assignment):
        turn.tell(member.person, partial(_reminder, assignment, due_at))
    for member, attempt in await assignments.results_due(turn, assignment):
        given = await answers.first_round(turn.session, attempt.id)
        count = await results.out_of_for(turn.session, attempt, len(given))
        result = partial(quiz_screens.summary, attempt, given, count, 0)
        turn.tell(member.person, result, silently=assignments.is_night(assignment, turn.now))


def _label(assignment: Assignment) -> str:
    sign = "📝" if assignment.mode is Mode.TEST else "📚"
    names = [assignment.item_set.name, assignment.school_class.name, results.label(assignment)]
    return f"{sign} {' · '.join(names)}"


@on_command("assignments")
@on_button(Action.ASSIGNMENTS)
async def assignment_list(turn: Turn, set_id: int = 0, class_id: int = 0, page: int = 0) -> None:
    """All of a teacher's, or those of one set or one class."""
    found = await work.assignments(turn.session, turn.person.id, set_id, class_id)
    if set_id and len(found) == 1:
        await show_assignment(turn, found[0].id, 0)
        return
    choices = [
        button(_label(a), Action.ASSIGNMENT, a.id, 0)
        for a in found
        if class_id or set_id or not a.school_class.archived
    ]
    text = html("Which assignment?") if choices else html("Nothing has been pushed yet: /push")
    screen = menu(text, choices, page, Action.ASSIGNMENTS, set_id, class_id)
    turn.show(screen.plus(back(Action.CLASS, class_id) if class_id else []))


def score_line(name: str, score: Score) -> Markup:
    marks = figure(score.marks)
    if score.finished_at:
        line = html("✅ {name}: {marks} of {count}", name=name, marks=marks, count=score.out_of)
    elif score.started:
        line = html(
            "⏳ {name}: {marks} of {count} so far", name=name, marks=marks, count=score.answered
        )
    else:
        line = html("▫️ {name}: not started", name=name)
    remarks = [plain("late")] * score.late
    remarks += [plain("blocked the bot")] * (not score.member.person.reachable)
    return line + (f" ({', '.join(remarks)})" if remarks else "")


@on_button(Action.ASSIGNMENT)
async def show_assignment(turn: Turn, assignment_id: int, page: int) -> None:
    assignment = await turn.assignment(assignment_id)
    zone = zone_of(assignment.school_class)
    scores = await results.scores(turn.session, assignment) if assignment.opened else []
    finished, started = sum(bool(s.finished_at) for s in scores), sum(s.started for s in scores)
    if assignment.opened:
        state = html(
            "{finished} finished · {started} started · {waiting} not started",
            finished=finished,
            started=started - finished,
            waiting=len(scores) - started,
        )
    else:
        state = html("It starts {when}.", when=moment(assignment.opens_at, zone))
    blocks = [
        score_line(score.member.name, score)
        + (
            f" · 🗓 {moment(score.due_at, zone)}"
            if score.due_at and score.due_at != assignment.due_at
            else ""
        )
        for score in sorted(scores, key=lambda score: (bool(score.finished_at), score.started))
    ]
    heading = lines(work_line(assignment, assignment.due_at), state)
    times = [button(plain("⏰ Deadline"), Action.EXTEND, assignment_id, WHOLE_CLASS)]
    if assignment.due_at:
        times.append(button(plain("🗓 Extension"), Action.EXTEND_WHOM, assignment_id, 0))
    running = [
        button(plain("📊 Results"), Action.STATS, assignment.set_id, assignment.class_id),
        button(plain("🔔 Remind"), Action.REMIND, assignment_id),
    ]
    last = [
        *back(Action.ASSIGNMENTS, 0, 0, 0),
        button(plain("🗑 Withdraw"), Action.WITHDRAW, assignment_id, False),
    ]
    screen = paged(heading, blocks, page, Action.ASSIGNMENT, assignment_id, gap=1)
    turn.show(screen.plus(running if assignment.opened else [], times, last))


@on_button(Action.REMIND, guarded=True)
async def remind(turn: Turn, assignment_id: int) -> None:
    assignment = await turn.assignment(assignment_id)
    if assignment.school_class.zone is None:  # Without one, night cannot be told from day.
        turn.ask(zone_question(), Awaited.CLASS_ZONE, assignment.class_id)
        return
    assignments.remind_now(turn, assignment)
    if assignments.is_night(assignment, turn.now):
        turn.toast = plain("It is night, so I will remind them in the morning.")
    else:
        turn.toast = plain("I am reminding those who have not finished.")


@on_button(Action.EXTEND_WHOM)
async def extend_whom(turn: Turn, assignment_id: int, page: int) -> None:
    assignment = await turn.assignment(assignment_id)
    choices = [
        button(member.name, Action.EXTEND, assignment_id, member.id)
        for member in await people.roster(turn.session, assignment.class_id)
    ]
    screen = menu(html("Who gets more time?"), choices, page, Action.EXTEND_WHOM, assignment_id)
    turn.show(screen.plus(back(Action.ASSIGNMENT, assignment_id, 0)))


async def _whose(turn: Turn, assignment: Assignment, member_id: int) -> Member | None:
    if member_id == WHOLE_CLASS:
        return None
    member, school_class = await turn.member(member_id)
    if school_class.id != assignment.class_id:
        raise GoneError
    return member


@on_button(Action.EXTEND)
async def ask_deadline(turn: Turn, assignment_id: int, member_id: int) -> None:
    assignment = await turn.assignment(assignment_id)
    member = await _whose(turn, assignment, member_id)
    if assignment.school_class.zone is None:
        turn.ask(zone_question(), Awaited.CLASS_ZONE, assignment.class_id)
        return
    name = member.name if member else assignment.school_class.name
    question = html("When is it due for {name}? For example: fri 18:00", name=name)
    turn.ask(question, Awaited.NEW_DUE_TIME, assignment_id, member_id)


@on_reply(Awaited.NEW_DUE_TIME)
async def deadline_given(turn: Turn, text: str, assignment_id: int, member_id: int) -> None:
    assignment = await turn.assignment(assignment_id)
    member = await _whose(turn, assignment, member_id)
    due_at = assignments.read_deadline(
        text, turn.now, zone_of(assignment.school_class), assignment.opens_at
    )
    if member:
        await assignments.extend(turn, assignment, member, due_at)
    else:
        await assignments.move_deadline(turn, assignment, due_at)
    await show_assignment(turn, assignment_id, 0)
    night = assignments.is_night(assignment, turn.now)
    for score in await results.scores(turn.session, assignment, member):
        if assignment.opened and not score.finished_at and score.due_at == due_at:
            turn.tell(
                score.member.person, partial(_new_deadline, assignment, due_at), silently=night
            )


@on_button(Action.WITHDRAW, guarded=True)
async def withdraw(turn: Turn, assignment_id: int, confirmed: int) -> None:
    assignment = await turn.assignment(assignment_id)
    line = work_line(assignment, assignment.due_at)
    if confirmed:
        await turn.session.delete(assignment)
        turn.show(lines(html("Withdrawn:"), line))
        return
    started = len(await work.progress_in(turn.session, assignment_id))
    question = lines(
        line,
        html("Withdraw this? It cannot be undone."),
        counted(
            "⚠️ {n} learner’s answers go with it.", "⚠️ {n} learners’ answers go with it.", started
        )
        if started
        else "",
    )
    yes = button(plain("Yes, withdraw it"), Action.WITHDRAW, assignment_id, True)
    turn.show(confirmation(question, yes, back(Action.ASSIGNMENT, assignment_id, 0)))
