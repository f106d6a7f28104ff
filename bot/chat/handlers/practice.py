"""A learner's own practice, progress and daily reminder."""

from datetime import timedelta

from babel.dates import format_timedelta
from markupsafe import Markup

from bot.chat.buttons import Action, button
from bot.chat.handlers.quiz import present
from bot.chat.pages import Screen, lines, menu_arrows, on_page
from bot.chat.routes import on_button, on_command, on_event
from bot.chat.turn import Turn
from bot.chat.words import counted, figure, html, language, plain
from bot.classroom import attempts, practice, results
from bot.store import answers, work
from bot.store.inbox import Topic
from bot.store.tables.work import Attempt, Mode

# A reminder that an outage has held up for longer may arrive at night, and is dropped.
REMINDER_KEEPS = timedelta(hours=1)


@on_command("practice", anyone=True)
@on_button(Action.PRACTISE, anyone=True)
async def practise(turn: Turn) -> None:
    outlook = await practice.outlook(turn)
    if outlook.due:
        round_ids = outlook.due[: practice.ROUND]
        turn.random.shuffle(round_ids)
        await present(turn, await attempts.start_practice(turn, round_ids, turn.random))
    elif outlook.next_at:
        wait = format_timedelta(outlook.next_at - turn.now, add_direction=True, locale=language())
        turn.say(html("🎉 All done for now. The next card is due {when}.", when=wait))
    else:
        turn.say(
            html(
                "Nothing to practise yet. Cards and mistakes from your quizzes gather here, "
                "and so do your own lists: /mywords"
            )
        )


async def _result_line(turn: Turn, attempt: Attempt, sealed: set[int]) -> tuple[Markup, bool]:
    """The line, and whether the attempt's solutions may be opened."""
    assert attempt.assignment is not None
    if attempt.assignment.set_id in sealed:
        return html("🔒 {title}: after the test", title=attempt.title), False
    if attempt.finished_at is None and attempt.mode is not Mode.TEST:
        return html("⏳ {title}: not finished", title=attempt.title), False
    totals = await answers.scores(turn.session, attempt.assignment.id, turn.person.id)
    answered, score = totals.get(turn.person.id, (0, 0))
    count = await results.out_of_for(turn.session, attempt, answered)
    line = html(
        "🏁 {title}: {score} of {count}", title=attempt.title, score=figure(score), count=count
    )
    return line, True


@on_command("progress", anyone=True)
@on_button(Action.PROGRESS, anyone=True)
async def progress(turn: Turn, page: int = 0) -> None:
    outlook, sealed = await practice.outlook(turn), await turn.sealed_sets()
    taken = await work.assigned_attempts(turn.session, turn.person.id)
    shown = [(a, *await _result_line(turn, a, sealed)) for a in on_page(taken, page)]
    text = lines(
        html(
            "📈 <b>Practice</b>: {learned} of {total} learned, {due} due now.",
            learned=outlook.learned,
            total=outlook.total,
            due=len(outlook.due),
        ),
        lines(*(line for _, line, _ in shown)),
        gap=2,
    )
    rows = [[button(a.title, Action.SUMMARY, a.id, 0)] for a, _, is_open in shown if is_open]
    more = menu_arrows(len(taken), page, Action.PROGRESS)
    turn.show(Screen(text, [*rows, more, [button(plain("🔁 Practise"), Action.PRACTISE)]]))


@on_event(Topic.PRACTICE_TIME)
async def remind(turn: Turn, _subject: int) -> None:
    zone = await practice.own_zone(turn)
    if turn.person.remind_at != turn.arrived_at or zone is None:
        return
    practice.schedule_reminder(turn, zone)
    due = len((await practice.outlook(turn)).due)
    if due and turn.now - turn.arrived_at < REMINDER_KEEPS:
        turn.tell(
            turn.person,
            lambda: Screen(
                lines("🔁 " + counted("{n} card is due.", "{n} cards are due.", due)),
                [[button(plain("🔁 Practise"), Action.PRACTISE)]],
            ),
        )
