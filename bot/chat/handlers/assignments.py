"""Following an assignment: who has finished, and withdrawing it."""

from markupsafe import Markup

from bot.chat.buttons import Action, Keyboard, back, button, in_pairs
from bot.chat.pages import Screen, confirmation, lines, menu, paged
from bot.chat.quiz_screens import work_line
from bot.chat.routes import on_button, on_command
from bot.chat.turn import Turn
from bot.chat.words import counted, figure, html, moment, plain
from bot.classroom import assignments, results
from bot.classroom.classes import zone_of
from bot.classroom.results import Score
from bot.store import work
from bot.store.tables.work import Assignment, Mode

WHOLE_CLASS = 0


def _label(assignment: Assignment) -> str:
    sign = "🕒" if not assignment.opened else "📝" if assignment.mode is Mode.TEST else "📚"
    names = [assignment.item_set.name, assignment.school_class.name, results.label(assignment)]
    return f"{sign} {' · '.join(names)}"


@on_command("assignments")
@on_button(Action.ASSIGNMENTS)
async def assignment_list(turn: Turn, set_id: int = 0, class_id: int = 0, page: int = 0) -> None:
    """All of a teacher's, or those of one set or one class."""
    found = await work.assignments(turn.session, turn.person.id, set_id, class_id)
    if len(found) == 1 and (set_id or not turn.press):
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


def _tools(turn: Turn, assignment: Assignment, is_unfinished: bool) -> Keyboard:
    here, opened, due_at = assignment.id, assignment.opened, assignment.due_at
    is_test = assignment.mode is Mode.TEST
    running = opened and not assignments.is_over(assignment, turn.now)
    results_button = button(
        plain("📊 Results"), Action.STATS, assignment.set_id, assignment.class_id
    )
    offered = [
        (opened, results_button),
        (opened, button(plain("🔄 Refresh"), Action.ASSIGNMENT, here, 0)),
        (not opened, button(plain("▶️ Start now"), Action.OPEN_NOW, here)),
        (True, button(plain("⏰ Deadline"), Action.EXTEND, here, WHOLE_CLASS)),
        (due_at, button(plain("🗓 Extension"), Action.EXTEND_WHOM, here, 0)),
        (due_at and not is_test, button(plain("No deadline"), Action.NO_DEADLINE, here)),
        (running and is_test, button(plain("🏁 End now"), Action.END_TEST, here, False)),
        (running and is_unfinished, button(plain("🔔 Remind"), Action.REMIND, here)),
    ]
    withdraw = button(plain("🗑 Withdraw"), Action.WITHDRAW, here, False)
    tools = in_pairs([tool for applies, tool in offered if applies])
    return [*tools, [*back(Action.ASSIGNMENTS, 0, 0, 0), withdraw]]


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
    screen = paged(heading, blocks, page, Action.ASSIGNMENT, assignment_id, gap=1)
    turn.show(screen.plus(*_tools(turn, assignment, finished < len(scores))))


@on_button(Action.WITHDRAW, guarded=True)
async def withdraw(turn: Turn, assignment_id: int, confirmed: int) -> None:
    assignment = await turn.assignment(assignment_id)
    line = work_line(assignment, assignment.due_at)
    if confirmed:
        await turn.session.delete(assignment)
        turn.show(Screen(lines(html("Withdrawn:"), line), [back(Action.ASSIGNMENTS, 0, 0, 0)]))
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
