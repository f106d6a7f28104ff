"""The proposal to replace options that have failed, before a push or just after it."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.buttons import Action, button
from bot.chat.choosing import class_names
from bot.chat.pages import Screen, lines, paged
from bot.chat.routes import on_button
from bot.chat.turn import Turn
from bot.chat.words import counted, html, plain
from bot.classroom import background, renewal
from bot.classroom.renewal import Renewal
from bot.store.jobs import Job, JobState
from bot.store.tables.material import ItemSet
from bot.store.tables.work import Plan
from engine.items import Question
from engine.learning.renewal import MISTAKE_ORIGIN, Change, Fault
from engine.reports.labels import around_gap

PROMPT_CHARACTERS = 80


def _line(change: Change) -> Markup:
    old, new = change
    why = {
        Fault.RIGHT: plain("accepted as right"),
        Fault.SUSPECT: plain("your strongest learners pick it"),
        Fault.UNPICKED: plain("picked by {picks} of {shown}", picks=old.picks, shown=old.shown),
    }
    source = f" ({plain('a mistake of your learners')})" if new.origin == MISTAKE_ORIGIN else ""
    return Markup("{} ({}) → <b>{}</b>{}").format(
        old.text, why[old.fault or Fault.UNPICKED], new.text, source
    )


def _block(each: Renewal) -> Markup:
    item = each.item
    heading = f"{item.number}. {around_gap(item.prompt, PROMPT_CHARACTERS)} ✅ {item.answer}"
    return lines(heading, *map(_line, each.changes))


async def _screen(
    turn: Turn, item_set: ItemSet, proposed: Sequence[Renewal], plan_id: int, page: int = 0
) -> Screen:
    """A plan's row goes when it is carried out, so it tells before from after."""
    count = sum(len(each.changes) for each in proposed)
    heading = Markup("✨ <b>{}</b>: {}").format(
        item_set.name,
        counted("{n} option could be better.", "{n} options could be better.", count),
    )
    seen = renewal.fingerprint(proposed)
    if await turn.session.get(Plan, plan_id):
        choices = [
            button(plain("✨ Replace and push"), Action.RENEW_AND_PUSH, plan_id, seen),
            button(plain("📤 Push as it is"), Action.PUSH_AS_IT_IS, plan_id),
        ]
    else:
        choices = [button(plain("✨ Replace them"), Action.RENEW, item_set.id, plan_id, seen)]
    blocks = [_block(each) for each in proposed]
    screen = paged(heading, blocks, page, Action.RENEWAL, item_set.id, plan_id)
    return screen.plus(choices)


async def review_options(turn: Turn, set_id: int, plan_id: int) -> bool:
    """Propose with the spares that there are, and again if the worker finds more."""
    item_set = await turn.class_set(set_id)
    await renewal.order_spares(turn, item_set, plan_id)
    return await _propose(turn, item_set, plan_id)


async def _propose(turn: Turn, item_set: ItemSet, plan_id: int) -> bool:
    """Show the proposal, if there is one. A later one for the same push takes its place."""
    if proposed := await renewal.proposal(turn.session, item_set.id):
        turn.say(await _screen(turn, item_set, proposed, plan_id), label=f"renewal {plan_id}")
    return bool(proposed)


@on_button(Action.RENEWAL)
async def proposal_page(turn: Turn, set_id: int, plan_id: int, page: int) -> None:
    item_set = await turn.class_set(set_id)
    if proposed := await renewal.proposal(turn.session, set_id):
        turn.show(await _screen(turn, item_set, proposed, plan_id, page))
    else:
        turn.show(html("No option needs replacing."))


@on_button(Action.RENEW, guarded=True)
async def renew_button(turn: Turn, set_id: int, plan_id: int, fingerprint: int) -> None:
    await renew(turn, set_id, plan_id, fingerprint)


async def renew(turn: Turn, set_id: int, plan_id: int, fingerprint: int) -> bool:
    """False if the proposal is no longer the one that was read. The present one is then shown."""
    item_set = await turn.class_set(set_id)
    proposed = await renewal.proposal(turn.session, set_id)
    if proposed and renewal.fingerprint(proposed) != fingerprint:
        turn.toast = plain("The proposal has changed. Have another look.")
        turn.show(await _screen(turn, item_set, proposed, plan_id))
        return False
    if not proposed:
        turn.show(html("No option needs replacing."))
        return True
    updated = await renewal.renew(turn, item_set, proposed)
    await renewal.order_spares(turn, item_set)
    count = sum(len(each.changes) for each in proposed)
    text = lines(
        counted("✨ {n} option is replaced.", "✨ {n} options are replaced.", count),
        html(
            "Nobody in {classes} has begun, so they get the new ones.", classes=class_names(updated)
        )
        if updated
        else "",
        html("Open tests, and homework that someone has begun, stay as they are."),
    )
    turn.show(Screen(text, [[button(plain("📄 Preview"), Action.PREVIEW, set_id, 0)]]))
    return True


async def spares_news(turn: Turn, job: Job) -> None:
    if job.state not in (JobState.DONE, JobState.FAILED):
        return
    request, result = await job.awaitable_attrs.request, await job.awaitable_attrs.result
    contents = background.CONTENTS.validate_python(result["items"])
    if stocked := [question for question in contents if isinstance(question, Question)]:
        item_set = await turn.session.get_one(ItemSet, job.set_id)
        await renewal.add_spares(turn.session, item_set.id, stocked)
        if request["plan_id"]:
            await _propose(turn, item_set, request["plan_id"])
    await turn.session.delete(job)
