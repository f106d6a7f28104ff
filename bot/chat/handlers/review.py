"""A learner appeals, and the teacher decides."""

from telegram import Message

from bot.chat import texts
from bot.chat.buttons import Action, button
from bot.chat.handlers.quiz import response, solution
from bot.chat.pages import Screen, lines, shorten
from bot.chat.turn import Turn
from bot.classroom import appeals
from bot.store import answers
from bot.store.tables import ItemSet

BUTTON_RESPONSE_CHARACTERS = 20


async def appeal(turn: Turn, answer_id: int) -> None:
    marked, teacher_id = await appeals.appeal(turn.session, turn.person, answer_id, turn.now)
    turn.toast = texts.APPEAL_STATES[marked.accepted]
    pressed = button(turn.toast, Action.APPEAL, answer_id)
    message = turn.press and turn.press.message
    if isinstance(message, Message) and message.reply_markup:
        turn.show_buttons(
            [
                [pressed if old.callback_data == pressed.callback_data else old for old in row]
                for row in message.reply_markup.inline_keyboard
            ]
        )
    if teacher_id:
        turn.tell(teacher_id, Screen(texts.APPEAL_WAITS, [[button(texts.REVIEW, Action.REVIEW)]]))


async def _next_appeal(turn: Turn) -> Screen:
    waiting = await answers.open_appeals(turn.session, turn.person.id)
    if not waiting:
        return Screen(texts.NOTHING_TO_REVIEW)
    alike = await appeals.under_review(turn.session, turn.person, waiting[0])
    first = alike[0]
    text = texts.UNDER_REVIEW.format(
        name=(await turn.session.get_one(ItemSet, first.item.set_id)).name,
        waiting=len(waiting),
        card=solution(first.item),
        response=first.answer.response,
        learners=texts.counted(len({marked.answer.person_id for marked in alike}), "learner"),
        appeals=len({marked.answer.person_id for marked in alike if marked.appealed}),
        sign=texts.VERDICT_SIGNS[first.verdict],
        reason=first.answer.reason,
    )
    accept = button(texts.ACCEPT, Action.DECIDE, waiting[0], 1)
    reject = button(texts.REJECT, Action.DECIDE, waiting[0], 0)
    return Screen(text, [[accept, reject]])


async def review(turn: Turn) -> None:
    turn.show(await _next_appeal(turn))


async def decide(turn: Turn, answer_id: int, accept: int) -> None:
    accepted = bool(accept)
    alike = await appeals.under_review(turn.session, turn.person, answer_id)
    first = alike[0]
    affected = await appeals.decide(turn.session, alike, accepted=accepted, now=turn.now)
    for person_id, marked in {marked.answer.person_id: marked for marked in affected}.items():
        news = texts.DECISION_NEWS[accepted]
        turn.tell(person_id, news.format(response=response(marked), card=solution(marked.item)))
    following = await _next_appeal(turn)
    label = texts.REVERSE[accepted].format(
        response=shorten(response(first), BUTTON_RESPONSE_CHARACTERS)
    )
    turn.show(
        Screen(
            lines(texts.DECIDED[accepted].format(response=response(first)), following.text, gap=2),
            [*following.keyboard, [button(label, Action.DECIDE, answer_id, int(not accepted))]],
        )
    )
