"""A learner takes a quiz."""

from contextlib import suppress

from markupsafe import Markup

from bot.chat import quiz_screens as screens
from bot.chat.buttons import Action, button
from bot.chat.pages import Screen
from bot.chat.routes import on_button, on_command
from bot.chat.turn import Turn
from bot.chat.words import html, plain
from bot.classroom import attempts, doubts
from bot.classroom.access import GoneError
from bot.store import answers
from bot.store.tables.school import Awaited
from bot.store.tables.work import Attempt, Mode
from engine.errors import InputError


async def present(turn: Turn, attempt: Attempt, above: Screen | None = None) -> None:
    """Show where the learner is, below the feedback or remark in `above`."""
    await attempts.pass_over_removed(turn, attempt, turn.random)
    attempts.show(turn, attempt)
    if attempt.item:
        screen = await screens.question(turn, attempt, attempt.item)
    else:
        screen = await screens.ending(turn, attempt)
    put = turn.show
    # Otherwise they would type under a card that is no longer the open one.
    if attempt.item and not attempt.shown_options and turn.pressed_further_up:
        put, turn.toast = turn.say, turn.toast or plain("It goes on below. ⬇️")
    if above is None:
        put(screen)
    elif screen.fits_below(above):
        put(screen.below(above))
    else:
        put(above)
        turn.say(screen)
    if attempt.item and attempt.message_id is None:
        if attempt.shown_options and turn.press:  # One who taps needs no receipt, which costs time.
            attempt.message_id = turn.press.message_id
        else:
            turn.calls[-1].attempt_id, turn.calls[-1].step = attempt.id, attempt.step


async def _feedback(turn: Turn, attempt: Attempt) -> Screen | None:
    last = await answers.just_given(turn.session, attempt.id)
    return screens.feedback(attempt, last) if last else None


async def present_with_feedback(turn: Turn, attempt: Attempt) -> None:
    await present(turn, attempt, await _feedback(turn, attempt))


async def present_under(turn: Turn, attempt: Attempt, remark: Screen) -> None:
    """Feedback that was still held comes first."""
    feedback = await _feedback(turn, attempt) if attempt.held else None
    await present(turn, attempt, remark.below(feedback) if feedback else remark)


async def _under_way(turn: Turn) -> Attempt | None:
    if turn.person.awaited is Awaited.ANSWER and not turn.is_teacher:
        with suppress(InputError):
            attempt = await open_attempt(turn, *turn.person.subject)
            return None if doubts.was_away(attempt, turn.now) else attempt
    return None


async def interject(turn: Turn, remark: Markup, *, or_open_work: bool = False) -> None:
    """Say something, and bring a learner's present question back to the foot of the chat."""
    if attempt := await _under_way(turn):
        await present_under(turn, attempt, Screen(remark))
    else:
        turn.say(await screens.open_work(turn, above=remark) if or_open_work else remark)


async def open_attempt(turn: Turn, attempt_id: int) -> Attempt:
    attempt = await turn.attempt(attempt_id)
    await attempts.check_open(turn, attempt, turn.sent_at)
    return attempt


async def at_step(turn: Turn, attempt_id: int, step: int) -> Attempt | None:
    """The attempt, if the button is from its present item. An old one leads to that item."""
    attempt = await open_attempt(turn, attempt_id)
    await attempts.pass_over_removed(turn, attempt, turn.random)
    if attempt.item and attempt.step == step:
        return attempt
    turn.toast = plain("You are past that one already.")
    await present_with_feedback(turn, attempt)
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
    await present(turn, await open_attempt(turn, attempt_id))


@on_button(Action.PICK, anyone=True, guarded=True, own_rows=True)
async def pick(turn: Turn, attempt_id: int, step: int, place: int) -> None:
    if attempt := await at_step(turn, attempt_id, step):
        await attempts.pick(turn, attempt, place, turn.random)
        await present_with_feedback(turn, attempt)


@on_button(Action.GIVE_UP, anyone=True, guarded=True, own_rows=True)
async def give_up(turn: Turn, attempt_id: int, step: int) -> None:
    if attempt := await at_step(turn, attempt_id, step):
        await attempts.give_up(turn, attempt, turn.random)
        await present_with_feedback(turn, attempt)


@on_button(Action.SKIP, anyone=True, guarded=True, own_rows=True)
async def skip(turn: Turn, attempt_id: int, step: int) -> None:
    if attempt := await at_step(turn, attempt_id, step):
        await attempts.skip(turn, attempt, turn.random)
        turn.toast = plain("It comes back at the end.")
        await present(turn, attempt)


@on_button(Action.HINT, anyone=True, guarded=True, own_rows=True)
async def hint(turn: Turn, attempt_id: int, step: int) -> None:
    if attempt := await at_step(turn, attempt_id, step):
        attempts.take_hint(attempt, turn.random)
        await present(turn, attempt)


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


@on_button(Action.STOP, anyone=True, own_rows=True)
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
