"""What learners are told as an assignment opens, nears its deadline and ends."""

from datetime import datetime
from functools import partial

from markupsafe import Markup
from telegram import InlineKeyboardButton

from bot.chat import quiz_screens
from bot.chat.buttons import Action, button
from bot.chat.pages import Screen, lines
from bot.chat.quiz_screens import work_line
from bot.chat.routes import on_event
from bot.chat.turn import Turn, message_to
from bot.chat.words import counted, html, plain
from bot.classroom import assignments, results
from bot.store import answers, people
from bot.store.inbox import Topic
from bot.store.tables.work import Assignment, Mode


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


def new_deadline(assignment: Assignment, due_at: datetime | None) -> Screen:
    return _notice(html("🗓 You have a new deadline:"), assignment, due_at)


async def announce(turn: Turn, assignment: Assignment) -> None:
    night = assignments.is_night(assignment, turn.now)
    for member in await people.roster(turn.session, assignment.class_id):
        turn.tell(member.person, partial(_new_work, assignment), silently=night)
    post_in_group(turn, assignment)


def post_in_group(turn: Turn, assignment: Assignment) -> None:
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
    if just_opened and not assignments.is_over(assignment, turn.now):
        await announce(turn, assignment)
    for member, due_at in await assignments.to_remind(turn, assignment):
        turn.tell(member.person, partial(_reminder, assignment, due_at))
    for member, attempt in await assignments.results_due(turn, assignment):
        given = await answers.first_round(turn.session, attempt.id)
        count = await results.out_of_for(turn.session, attempt, len(given))
        result = partial(quiz_screens.summary, attempt, given, count, 0)
        turn.tell(member.person, result, silently=assignments.is_night(assignment, turn.now))
