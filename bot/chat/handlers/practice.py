"""A learner's own practice, progress and daily reminder."""

from datetime import timedelta

from babel.dates import format_timedelta

from bot.chat.buttons import Action, button
from bot.chat.handlers.quiz import present
from bot.chat.pages import Screen, lines, menu_arrows, on_page
from bot.chat.quiz_screens import open_work, practise_button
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
        text = html(
            "Nothing to practise yet. Cards and mistakes from your quizzes gather here, "
            "and so do your own lists: /mywords"
        )
        turn.say(Screen(text, [[button(plain("➕ New list"), Action.NEW_LIST)]]))


async def _result(turn: Turn, attempt: Attempt, sealed: set[int]) -> Screen:
    """Its line in the list, and the button that opens it if it may be opened."""
    assignment, title = attempt.assignment, attempt.title
    assert assignment is not None
    if assignment.set_id in sealed:
        return Screen(html("🔒 {title}: after the test", title=title))
    if attempt.finished_at is None and attempt.mode is not Mode.TEST:
        resume = button(f"▶️ {title}", Action.RESUME, attempt.id)
        return Screen(html("⏳ {title}: not finished", title=title), [[resume]])
    totals = await answers.scores(turn.session, assignment.id, turn.person.id)
    answered, score = totals.get(turn.person.id, (0, 0))
    count = await results.out_of_for(turn.session, attempt, answered)
    line = html("🏁 {title}: {score} of {count}", title=title, score=figure(score), count=count)
    return Screen(line, [[button(f"🏁 {title}", Action.SUMMARY, attempt.id, 0)]])


@on_command("progress", anyone=True)
@on_button(Action.PROGRESS, anyone=True)
async def progress(turn: Turn, page: int = 0) -> None:
    outlook, sealed = await practice.outlook(turn), await turn.sealed_sets()
    taken = await work.assigned_attempts(turn.session, turn.person.id)
    if not taken and not outlook.total:
        turn.show(await open_work(turn, above=html("You have no results yet.")))
        return
    shown = [await _result(turn, attempt, sealed) for attempt in on_page(taken, page)]
    practised = html(
        "📈 <b>Practice</b>: {learned} of {total} learned, {due} due now.",
        learned=outlook.learned,
        total=outlook.total,
        due=len(outlook.due),
    )
    text = lines(lines(*(each.text for each in shown)), practised if outlook.total else "", gap=2)
    rows = [row for each in shown for row in each.keyboard]
    more = menu_arrows(len(taken), page, Action.PROGRESS)
    turn.show(Screen(text, [*rows, more, [practise_button()] * bool(outlook.due)]))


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
                [[practise_button()]],
            ),
        )
