"""A learner types during a quiz, and waits for the verdict."""

from contextlib import suppress
from dataclasses import replace

from markupsafe import Markup

from bot.chat.buttons import Action, button
from bot.chat.handlers import quiz
from bot.chat.pages import Screen
from bot.chat.quiz_screens import LABEL_RESPONSE_CHARACTERS
from bot.chat.routes import on_button, on_event, on_reply
from bot.chat.turn import Turn
from bot.chat.words import html, plain, shorten, speaking
from bot.classroom import attempts, doubts
from bot.classroom.access import GoneError
from bot.classroom.doubts import Doubt, Typed
from bot.store.inbox import Topic
from bot.store.tables.school import Awaited, Person
from bot.store.tables.work import Answer, Attempt
from engine.errors import InputError


@on_reply(Awaited.ANSWER)
async def typed_in_quiz(turn: Turn, _text: str, attempt_id: int) -> None:
    typed = turn.typed
    assert typed is not None
    attempt = await quiz.open_attempt(turn, attempt_id)
    turn.person.expect(Awaited.ANSWER, attempt_id)
    if await attempts.pass_over_removed(turn, attempt, turn.random):
        await quiz.present_under(turn, attempt, Screen(html("That question has been taken out.")))
    elif not attempt.item:  # The feedback on the last answer is still held.
        await quiz.present_with_feedback(turn, attempt)
    elif attempt.shown_options:
        await _instead_of_tapping(turn, attempt, typed)
    elif len(typed.text) > attempts.MAX_ANSWER_CHARACTERS:
        remark = html("That is too long to be the answer. Try again.")
        await quiz.present_under(turn, attempt, Screen(remark))
    elif doubt := await doubts.about(turn, attempt, attempt.item, typed):
        await _ask_if_meant(turn, attempt, typed.text, doubt)
    else:
        await _type_in(turn, attempt, typed.text)


async def _instead_of_tapping(turn: Turn, attempt: Attempt, typed: Typed) -> None:
    place = doubts.option_named(attempt, typed.text)
    if place is None or doubts.came_before(attempt, typed):
        await quiz.present_under(turn, attempt, Screen(html("Please tap one of the buttons.")))
    else:
        await attempts.pick(turn, attempt, place, turn.random)
        await quiz.present_with_feedback(turn, attempt)


def _why_not_counted(doubt: Doubt, said: str) -> Markup:
    match doubt:
        case Doubt.UNSEEN:
            return html("I have not counted “{said}”: it came before this question.", said=said)
        case Doubt.AWAY:
            return html("Welcome back! I have not counted “{said}”. You were here:", said=said)
        case Doubt.CORRECTION:
            return html(
                "I have not counted “{said}”: the last question is done, and this is the next.",
                said=said,
            )
        case Doubt.CHATTER:
            return html("I have not counted “{said}”. Type the answer, or tap a button.", said=said)


async def _ask_if_meant(turn: Turn, attempt: Attempt, text: str, doubt: Doubt) -> None:
    attempt.uncounted = text
    said = shorten(text, LABEL_RESPONSE_CHARACTERS)
    label = plain("“{said}” is my answer", said=said)
    meant = button(label, Action.MEANT, attempt.id, attempt.step, doubts.stamp(text))
    await quiz.present_under(turn, attempt, Screen(_why_not_counted(doubt, said), [[meant]]))


@on_button(Action.MEANT, anyone=True, guarded=True, own_rows=True)
async def meant_as_answer(turn: Turn, attempt_id: int, step: int, stamp: int) -> None:
    if attempt := await quiz.at_step(turn, attempt_id, step):
        if attempt.uncounted is None or doubts.stamp(attempt.uncounted) != stamp:
            raise GoneError
        turn.person.expect(Awaited.ANSWER, attempt_id)
        await _type_in(turn, attempt, attempt.uncounted)


async def _type_in(turn: Turn, attempt: Attempt, text: str) -> None:
    await attempts.type_in(turn, attempt, text, turn.random)
    if not attempt.held:
        await quiz.present_with_feedback(turn, attempt)


@on_event(Topic.VERDICT_OVERDUE)
async def verdict_overdue(turn: Turn, answer_id: int) -> None:
    if answer := await turn.session.get(Answer, answer_id):
        await release_feedback(turn, answer)


async def release_feedback(turn: Turn, answer: Answer) -> bool:
    """Show the feedback that was held for the worker's verdict. Says whether it was held."""
    attempt = await turn.session.get_one(Attempt, answer.attempt_id)
    if not attempt.held or attempt.step != answer.step + 1:
        return False
    learners_turn = replace(turn, person=await turn.session.get_one(Person, answer.person_id))
    attempt.held = False
    # They may have stopped, or a test on this set may have opened, in the meantime.
    with speaking(learners_turn.person.language), suppress(InputError):
        await attempts.check_open(learners_turn, attempt, turn.now)
        if learners_turn.person.is_answering(attempt.id):
            await quiz.present_with_feedback(learners_turn, attempt)
    return True
