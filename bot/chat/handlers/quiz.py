"""A learner takes a quiz."""

from contextlib import suppress
from dataclasses import replace

from bot.chat import quiz_screens as screens
from bot.chat.buttons import Action, button
from bot.chat.pages import Screen
from bot.chat.routes import on_button, on_command, on_event, on_reply
from bot.chat.turn import Turn
from bot.chat.words import html, plain, speaking
from bot.classroom import attempts
from bot.classroom.access import GoneError
from bot.store import answers
from bot.store.inbox import Topic
from bot.store.tables.school import Awaited, Person
from bot.store.tables.work import Answer, Attempt, Mode
from engine.errors import InputError


async def present(turn: Turn, attempt: Attempt, above: Screen | None = None) -> None:
    """Show where the learner is, below the feedback or remark in `above`."""
    await attempts.pass_over_removed(turn, attempt, turn.random)
    attempts.show(turn, attempt)
    if attempt.item:
        screen = await screens.question(turn, attempt, attempt.item)
    else:
        screen = await screens.ending(turn, attempt)
    if above is None:
        turn.show(screen)
    elif screen.fits_below(above):
        turn.show(screen.below(above))
    else:
        turn.show(above)
        turn.say(screen)


async def _present_with_feedback(turn: Turn, attempt: Attempt) -> None:
    last = await answers.just_given(turn.session, attempt.id)
    await present(turn, attempt, screens.feedback(attempt, last) if last else None)


async def _open_attempt(turn: Turn, attempt_id: int) -> Attempt:
    attempt = await turn.attempt(attempt_id)
    await attempts.check_open(turn, attempt, turn.sent_at)
    return attempt


async def _at_step(turn: Turn, attempt_id: int, step: int) -> Attempt | None:
    """The attempt, if the button is from its present item. An old one leads to that item."""
    attempt = await _open_attempt(turn, attempt_id)
    await attempts.pass_over_removed(turn, attempt, turn.random)
    if attempt.item and attempt.step == step:
        return attempt
    turn.toast = plain("You are past that one already.")
    await _present_with_feedback(turn, attempt)
    return None


@on_command("todo", anyone=True)
@on_button(Action.TODO, anyone=True)
async def to_do(turn: Turn, page: int = 0) -> None:
    turn.show(await screens.open_work(turn, page))


@on_button(Action.START, anyone=True, own_rows=True)
async def start(turn: Turn, assignment_id: int) -> None:
    await present(turn, await attempts.start(turn, assignment_id, turn.random))


@on_button(Action.RESUME, anyone=True, own_rows=True)
async def resume(turn: Turn, attempt_id: int) -> None:
    await present(turn, await _open_attempt(turn, attempt_id))


@on_button(Action.PICK, anyone=True, guarded=True, own_rows=True)
async def pick(turn: Turn, attempt_id: int, step: int, place: int) -> None:
    if attempt := await _at_step(turn, attempt_id, step):
        await attempts.pick(turn, attempt, place, turn.random)
        await _present_with_feedback(turn, attempt)


@on_button(Action.GIVE_UP, anyone=True, guarded=True, own_rows=True)
async def give_up(turn: Turn, attempt_id: int, step: int) -> None:
    if attempt := await _at_step(turn, attempt_id, step):
        await attempts.give_up(turn, attempt, turn.random)
        await _present_with_feedback(turn, attempt)


@on_button(Action.SKIP, anyone=True, guarded=True, own_rows=True)
async def skip(turn: Turn, attempt_id: int, step: int) -> None:
    if attempt := await _at_step(turn, attempt_id, step):
        await attempts.skip(turn, attempt, turn.random)
        turn.toast = plain("It comes back at the end.")
        await present(turn, attempt)


@on_button(Action.HINT, anyone=True, guarded=True, own_rows=True)
async def hint(turn: Turn, attempt_id: int, step: int) -> None:
    if attempt := await _at_step(turn, attempt_id, step):
        attempts.take_hint(attempt, turn.random)
        await present(turn, attempt)


@on_reply(Awaited.ANSWER)
async def typed(turn: Turn, text: str, attempt_id: int) -> None:
    attempt = await _open_attempt(turn, attempt_id)
    turn.person.expect(Awaited.ANSWER, attempt_id)
    removed = await attempts.pass_over_removed(turn, attempt, turn.random)
    if attempt.shown_options and not removed:
        await present(turn, attempt, Screen(html("Please tap one of the buttons.")))
    elif (
        removed or not attempt.item or not attempts.is_reply(attempt, turn.sent_at, turn.arrived_at)
    ):
        if attempt.held:
            await _present_with_feedback(turn, attempt)
        else:
            remark = html("I have not counted that as an answer. Here is where you are:")
            await present(turn, attempt, Screen(remark))
    elif word := attempts.as_order(attempt, text):
        label = plain("“{word}” is my answer", word=word)
        meant = button(label, Action.MEANT, attempt.id, attempt.step, attempts.ORDERS.index(word))
        remark = html("I have not counted “{word}”. Did you mean a button below?", word=word)
        await present(turn, attempt, Screen(remark, [[meant]]))
    else:
        await _type_in(turn, attempt, text)


async def _type_in(turn: Turn, attempt: Attempt, text: str) -> None:
    await attempts.type_in(turn, attempt, text, turn.random)
    if not attempt.held:
        await _present_with_feedback(turn, attempt)


@on_button(Action.MEANT, anyone=True, guarded=True, own_rows=True)
async def meant_as_answer(turn: Turn, attempt_id: int, step: int, place: int) -> None:
    if attempt := await _at_step(turn, attempt_id, step):
        if attempt.shown_options or place >= len(attempts.ORDERS):
            raise GoneError
        turn.person.expect(Awaited.ANSWER, attempt_id)
        await _type_in(turn, attempt, attempts.ORDERS[place])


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
            await _present_with_feedback(learners_turn, attempt)
    return True


async def ended_attempt(turn: Turn, attempt_id: int) -> Attempt:
    """An attempt whose solutions the learner may see."""
    attempt = await turn.attempt(attempt_id)
    if attempt.assignment:
        await attempts.check_unsealed(turn, attempt.assignment.set_id)
    else:
        await attempts.check_open(turn, attempt, turn.now)
    if attempt.finished_at is None and attempt.mode is not Mode.TEST:
        raise GoneError
    return attempt


@on_button(Action.SUMMARY, anyone=True)
async def summary(turn: Turn, attempt_id: int, page: int) -> None:
    turn.show(await screens.ending(turn, await ended_attempt(turn, attempt_id), page))


@on_button(Action.STOP, anyone=True)
async def stop_button(turn: Turn, attempt_id: int) -> None:
    if turn.person.is_answering(attempt_id):
        await stop(turn)
    else:
        turn.toast = plain("That quiz is not running.")


@on_command("stop", anyone=True)
async def stop(turn: Turn) -> None:
    if turn.person.awaited is not Awaited.ANSWER:
        turn.say(html("No quiz is running. /todo shows your open work."))
        return
    resume_button = button(plain("▶️ Continue"), Action.RESUME, *turn.person.subject)
    turn.person.expect(None)
    # A new message, as the question's own may hold an "Accept as correct".
    turn.say(Screen(html("⏸ Stopped. Your answers are kept."), [[resume_button]]))
