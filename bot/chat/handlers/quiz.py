"""A learner takes a quiz."""

from collections import Counter

from markupsafe import Markup

from bot.chat import texts
from bot.chat.buttons import Action, Keyboard, button
from bot.chat.pages import Screen, fit_one_message, lines, menu, paged, shorten
from bot.chat.turn import Turn
from bot.classroom import appeals, attempts
from bot.store import answers, work
from bot.store.answers import Marked
from bot.store.tables import Attempt, Awaited, Item, Kind
from engine.items import BLANK
from engine.statistics.items import is_right, score

SHOWN_RESPONSE_CHARACTERS = 80


def solution(item: Item) -> Markup:
    if item.kind is Kind.TYPED:
        return texts.CARD.format(prompt=item.prompt, answer=item.answer)
    before, _, after = item.prompt.partition(BLANK)
    return texts.FILLED.format(before=before, answer=item.answer, after=after)


def response(marked: Marked) -> str:
    return shorten(" ".join(marked.answer.response.split()), SHOWN_RESPONSE_CHARACTERS)


def _feedback(marked: Marked) -> Screen:
    answer, right = marked.answer, is_right(marked.verdict)
    if marked.item.kind is Kind.CHOICE:
        verdict = texts.PICKED_RIGHT if right else texts.PICKED_WRONG
    elif marked.accepted:
        verdict = texts.TEACHER_ACCEPTS
    else:
        verdict = texts.TYPED[answer.verdict]
    text = lines(
        verdict.format(response=answer.response, reason=answer.reason), solution(marked.item)
    )
    if right or not appeals.is_open_to_appeal(marked):
        return Screen(text)
    label = texts.APPEAL_STATES[marked.accepted] if marked.appealed else texts.APPEAL
    return Screen(text, [[button(label, Action.APPEAL, answer.id)]])


def _question(attempt: Attempt, item: Item) -> Screen:
    text = texts.PROMPT.format(
        name=attempt.assignment.item_set.name,
        number=item.number,
        count=attempt.assignment.item_count,
        prompt=item.prompt,
    )
    options: Keyboard = [
        [button(option.text, Action.PICK, attempt.id, item.number, place)]
        for place, option in enumerate(attempts.options_shown(attempt))
    ]
    stop_button = button(texts.STOP, Action.STOP, attempt.id)
    return Screen(text if options else lines(text, texts.TYPE_IT), [*options, [stop_button]])


async def _summary(turn: Turn, attempt: Attempt, page: int) -> Screen:
    given = await answers.in_attempt(turn.session, attempt.id)
    missed = [
        texts.MISSED.format(
            sign=texts.VERDICT_SIGNS[marked.verdict],
            solution=solution(marked.item),
            response=response(marked),
            pending=texts.PENDING if marked.pending else "",
        )
        for marked in given
        if not is_right(marked.verdict)
    ]
    heading = lines(
        texts.FINISHED.format(
            name=attempt.assignment.item_set.name,
            score=score(Counter(marked.verdict for marked in given)),
            count=len(given),
        ),
        texts.MORE_TO_DO if await work.unfinished_assignments(turn.session, turn.person.id) else "",
        texts.TO_LOOK_AT if missed else texts.ALL_RIGHT,
    )
    return paged(heading, missed, page, Action.SUMMARY, attempt.id)


async def _present(turn: Turn, attempt: Attempt, above: Screen | None = None) -> None:
    """Show where the learner is, below the feedback or remark in `above`."""
    attempts.show(turn.person, attempt, turn.now)
    screen = _question(attempt, attempt.item) if attempt.item else await _summary(turn, attempt, 0)
    if above is None:
        turn.show(screen)
    elif attempt.item is None and not fit_one_message(above, screen):
        turn.show(above)
        turn.say(screen)
    else:
        text = lines(above.text, screen.text, gap=2)
        turn.show(Screen(text, [*above.keyboard, *screen.keyboard]))


async def _present_with_feedback(turn: Turn, attempt: Attempt) -> None:
    last = await answers.in_attempt(turn.session, attempt.id, last=1)
    await _present(turn, attempt, _feedback(last[0]) if last else None)


async def to_do_screen(turn: Turn, page: int = 0, above: Markup | None = None) -> Screen:
    choices = [
        button(
            texts.TO_DO_BUTTON.format(name=a.item_set.name, school_class=a.school_class.name),
            Action.START,
            a.id,
        )
        for a in await work.unfinished_assignments(turn.session, turn.person.id)
    ]
    text = lines(above, texts.TO_DO if choices else texts.NOTHING_TO_DO, gap=2)
    return menu(text, choices, page, Action.TODO)


async def to_do(turn: Turn, page: int = 0) -> None:
    turn.show(await to_do_screen(turn, page))


async def start(turn: Turn, assignment_id: int) -> None:
    attempt = await attempts.start(turn.session, turn.person, assignment_id, turn.now, turn.random)
    await _present(turn, attempt)


async def pick(turn: Turn, attempt_id: int, number: int, place: int) -> None:
    attempt = await attempts.own(turn.session, turn.person, attempt_id)
    if attempt.item and attempt.item.number == number:
        await attempts.pick(turn.session, attempt, place, turn.now, turn.random)
    else:
        turn.toast = texts.ALREADY_ANSWERED
    await _present_with_feedback(turn, attempt)


async def typed(turn: Turn, text: str) -> None:
    attempt = await turn.session.get_one(Attempt, turn.person.subject_id)
    if attempt.item and attempt.item.kind is Kind.CHOICE:
        await _present(turn, attempt, Screen(texts.USE_BUTTONS))
    elif not attempts.is_reply(attempt, turn.arrived_at):
        await _present(turn, attempt, Screen(texts.NOT_COUNTED))
    else:
        await attempts.type_in(turn.session, attempt, text, turn.now, turn.random)
        await _present_with_feedback(turn, attempt)


async def summary_page(turn: Turn, attempt_id: int, page: int) -> None:
    attempt = await attempts.own(turn.session, turn.person, attempt_id)
    if attempt.finished_at:
        turn.show(await _summary(turn, attempt, page))


async def stop_button(turn: Turn, attempt_id: int) -> None:
    attempt = await attempts.own(turn.session, turn.person, attempt_id)
    # The card's message stays as it is: it may hold an "Accept as correct".
    if (turn.person.awaited, turn.person.subject_id) == (Awaited.ANSWER, attempt.id):
        await stop(turn)
    else:
        turn.toast = texts.NOT_RUNNING


async def stop(turn: Turn) -> None:
    if turn.person.awaited is not Awaited.ANSWER:
        turn.say(texts.NOTHING_TO_STOP)
        return
    attempt = await turn.session.get_one(Attempt, turn.person.subject_id)
    turn.person.expect(None)
    turn.say(Screen(texts.STOPPED, [[button(texts.RESUME, Action.START, attempt.assignment_id)]]))
