"""A learner asks for an answer to be accepted."""

from telegram import InlineKeyboardMarkup

from bot.chat.answers import response
from bot.chat.buttons import Action, back, button
from bot.chat.handlers.quiz import ended_attempt
from bot.chat.pages import Screen, lines, menu, on_page
from bot.chat.quiz_screens import appeal_button
from bot.chat.routes import on_button
from bot.chat.turn import Turn
from bot.chat.words import html, plain, shorten
from bot.classroom import appeals
from bot.store import answers

PROMPT_CHARACTERS = 100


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
    rejected = [marked for marked in given if appeals.is_open_to_appeal(marked)]
    listed = (
        f"{shorten(marked.item.prompt, PROMPT_CHARACTERS)} → {response(marked)}"
        for marked in on_page(rejected, page)
    )
    text = lines(html("Which answer was right?"), lines(*listed), gap=2)
    screen = menu(
        text, [appeal_button(each) for each in rejected], page, Action.APPEALS, attempt_id
    )
    turn.show(screen.plus(back(Action.SUMMARY, attempt_id, 0)))
