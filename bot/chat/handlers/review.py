"""A learner appeals, and the teacher decides."""

from telegram import InlineKeyboardMarkup

from bot.chat.answers import solution, spread
from bot.chat.buttons import Action, back, button
from bot.chat.handlers.quiz import ended_attempt
from bot.chat.pages import Screen, lines, menu
from bot.chat.quiz_screens import appeal_button
from bot.chat.routes import on_button, on_command
from bot.chat.turn import Turn
from bot.chat.words import html, learners, plain, shorten, translate
from bot.classroom import appeals, marking
from bot.store import answers
from bot.store.tables.material import ItemSet

REJECT, ACCEPT, UNDO = 0, 1, 2


def _appeal_waits() -> Screen:
    text = html("🙋 A learner asks you to accept an answer.")
    return Screen(text, [[button(plain("Review"), Action.REVIEW)]])


@on_button(Action.APPEAL, anyone=True, guarded=True)
async def appeal(turn: Turn, answer_id: int) -> None:
    marked, teachers = await appeals.appeal(turn, answer_id)
    pressed = appeal_button(marked)
    turn.toast = pressed.text
    if turn.press and turn.press.markup:
        turn.show_buttons(
            [
                [pressed if old.callback_data == pressed.callback_data else old for old in row]
                for row in InlineKeyboardMarkup.de_json(turn.press.markup).inline_keyboard
            ]
        )
    for teacher in teachers:
        turn.tell(teacher, _appeal_waits)


@on_button(Action.APPEALS, anyone=True)
async def choose_appeal(turn: Turn, attempt_id: int, page: int) -> None:
    attempt = await ended_attempt(turn, attempt_id)
    given = await answers.first_round(turn.session, attempt.id)
    choices = [appeal_button(marked) for marked in given if appeals.is_open_to_appeal(marked)]
    screen = menu(html("Which answer was right?"), choices, page, Action.APPEALS, attempt_id)
    turn.show(screen.plus(back(Action.SUMMARY, attempt_id, 0)))


async def _case_screen(turn: Turn, ruling_id: int | None = None) -> Screen:
    waiting = await appeals.waiting(turn)
    if not waiting:
        return Screen(html("No answer is waiting for you."))
    case = await appeals.case(turn, ruling_id or waiting[0])
    item_set = await turn.session.get_one(ItemSet, case.item.set_id)
    text = lines(
        html("🙋 <b>{name}</b> · {count} waiting", name=item_set.name, count=len(waiting)),
        solution(case.item),
        html("Typed: <code>{said}</code>", said=case.ruling.response),
        html(
            "By {learners}; {count} asked for it.",
            learners=learners(case.learners),
            count=case.appeals,
        ),
        html("I said: {reason}", reason=translate(marking.reason_of(case.ruling))),
    )
    accept = button(plain("✅ Accept"), Action.DECIDE, case.ruling.id, ACCEPT)
    return Screen(
        text, [[accept, button(plain("❌ Reject"), Action.DECIDE, case.ruling.id, REJECT)]]
    )


@on_command("review")
@on_button(Action.REVIEW)
async def review(turn: Turn) -> None:
    turn.show(await _case_screen(turn))


@on_button(Action.DECIDE, guarded=True)
async def decide(turn: Turn, ruling_id: int, choice: int) -> None:
    case = await appeals.case(turn, ruling_id)
    accepted = None if choice >= UNDO else choice == ACCEPT
    spread(turn, await appeals.decide(turn, case, accepted))
    if accepted is None:
        turn.show(await _case_screen(turn, ruling_id))
        return
    said = shorten(case.ruling.response, 80)
    if accepted:
        done = html("✅ Accepted for everyone: <code>{said}</code>", said=said)
    else:
        done = html("❌ Not accepted: <code>{said}</code>", said=said)
    undo = button(plain("↩️ Undo"), Action.DECIDE, ruling_id, UNDO)
    turn.show((await _case_screen(turn)).below(Screen(done)).plus([undo]))
