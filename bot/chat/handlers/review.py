"""A teacher decides on typed answers that were marked wrong."""

from bot.chat.answers import sign, solution, spread
from bot.chat.buttons import Action, back, button
from bot.chat.pages import Screen, lines, menu
from bot.chat.routes import on_button, on_command
from bot.chat.turn import Turn
from bot.chat.words import html, learners, plain, shorten, translate
from bot.classroom import marking, review
from bot.store import answers

REJECT, ACCEPT, UNDO = 0, 1, 2
SAID_CHARACTERS, LABEL_CHARACTERS = 80, 22


def _decision(case: review.Case, accepted: bool) -> Screen:
    said = shorten(case.ruling.response, SAID_CHARACTERS)
    if accepted:
        text = html("✅ Accepted: <code>{said}</code>", said=said)
    else:
        text = html("❌ Not accepted: <code>{said}</code>", said=said)
    return Screen(text, [[button(plain("↩️ Undo"), Action.DECIDE, case.ruling.id, UNDO)]])


def _case_screen(turn: Turn, case: review.Case, waiting: list[int]) -> Screen:
    ruling_id = case.ruling.id
    text = lines(
        html("🙋 <b>{name}</b> · {count} waiting", name=case.item_set.name, count=len(waiting)),
        solution(case.item),
        html("Typed: <code>{said}</code>", said=case.ruling.response),
        html(
            "By {learners}; {count} asked for it.",
            learners=learners(case.learners),
            count=case.appeals,
        ),
        html("I said: {reason}", reason=translate(marking.reason_of(case.ruling))),
        html("<i>Your decision holds for everyone who gives this answer.</i>")
        if review.holds_everywhere(turn, case)
        else html("<i>Your decision holds in the classes that you teach.</i>"),
    )
    if case.decision is not None:
        return _decision(case, case.decision).below(Screen(text)).plus(back(Action.DECIDED, 0))
    choices = [
        button(plain("✅ Accept"), Action.DECIDE, ruling_id, ACCEPT),
        button(plain("❌ Reject"), Action.DECIDE, ruling_id, REJECT),
    ]
    if ruling_id in waiting and len(waiting) > 1:
        following = waiting[(waiting.index(ruling_id) + 1) % len(waiting)]
        choices.append(button(plain("⏭ Skip"), Action.CASE, following))
    return Screen(text, [choices])


async def _next_case(turn: Turn) -> Screen:
    if waiting := await review.waiting(turn):
        return _case_screen(turn, await review.case(turn, waiting[0]), waiting)
    return Screen(html("No answer is waiting for you."))


@on_command("review")
@on_button(Action.REVIEW)
async def begin_review(turn: Turn) -> None:
    earlier = [button(plain("🕘 Earlier decisions"), Action.DECIDED, 0)]
    has_decided = await answers.decided(turn.session, turn.person.id)
    turn.show((await _next_case(turn)).plus(earlier if has_decided else []))


@on_button(Action.CASE)
async def show_case(turn: Turn, ruling_id: int) -> None:
    turn.show(_case_screen(turn, await review.case(turn, ruling_id), await review.waiting(turn)))


@on_button(Action.DECIDE, guarded=True)
async def decide(turn: Turn, ruling_id: int, choice: int) -> None:
    case = await review.case(turn, ruling_id)
    accepted = None if choice >= UNDO else choice == ACCEPT
    spread(turn, await review.decide(turn, case, accepted))
    if accepted is None:
        await show_case(turn, ruling_id)
        return
    done = _decision(case, accepted)
    turn.show((await _next_case(turn)).below(Screen(done.text)).plus(*done.keyboard))


@on_button(Action.DECIDED)
async def earlier_decisions(turn: Turn, page: int) -> None:
    choices = [
        button(
            f"{sign(bool(accepted))} {shorten(prompt, LABEL_CHARACTERS)} → {said}",
            Action.CASE,
            ruling_id,
        )
        for ruling_id, prompt, said, accepted in await answers.decided(turn.session, turn.person.id)
    ]
    screen = menu(html("Which decision?"), choices, page, Action.DECIDED)
    turn.show(screen.plus(back(Action.REVIEW)))
