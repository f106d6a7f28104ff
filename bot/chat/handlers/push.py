"""Carrying a push out, after any proposal to renew its options."""

from markupsafe import Markup

from bot.chat.buttons import Action, button
from bot.chat.handlers.assignments import WHOLE_CLASS
from bot.chat.handlers.notices import announce, post_in_group
from bot.chat.handlers.renewal import renew, review_options
from bot.chat.pages import Screen, lines
from bot.chat.quiz_screens import work_line
from bot.chat.routes import on_button
from bot.chat.turn import Turn
from bot.chat.words import html, learners, moment, plain
from bot.classroom import classes, pushing
from bot.classroom.renewal import order_spares
from bot.store import people, work
from bot.store.tables.work import Assignment, Plan


@on_button(Action.PUSH, guarded=True)
async def push_now(turn: Turn, set_id: int, class_id: int) -> None:
    item_set, school_class = await turn.class_set(set_id), await turn.school_class(class_id)
    await propose_or_carry_out(turn, await pushing.begin_plan(turn, item_set, [school_class]))


async def propose_or_carry_out(turn: Turn, plan: Plan) -> None:
    push = await pushing.check(turn, plan)
    if not (push.classes and await review_options(turn, push.item_set.id, plan.id)):
        await _carry_out(turn, plan)


async def carry_out_then_propose(turn: Turn, plan: Plan) -> None:
    """For a whole request in one message, which should not wait for another tap."""
    item_set = await pushing.set_of(turn, plan)
    again = await work.is_pushed(turn.session, item_set.id)
    if await _carry_out(turn, plan) and again:
        await review_options(turn, item_set.id, plan.id)


@on_button(Action.PUSH_AS_IT_IS, guarded=True)
async def push_as_it_is(turn: Turn, plan_id: int) -> None:
    plan = await turn.plan(plan_id)
    turn.show_buttons([])
    await order_spares(turn, await pushing.set_of(turn, plan))  # So that it asks no second time.
    await _carry_out(turn, plan)


@on_button(Action.RENEW_AND_PUSH, guarded=True)
async def renew_and_push(turn: Turn, plan_id: int, fingerprint: int) -> None:
    plan = await turn.plan(plan_id)
    if await renew(turn, (await pushing.set_of(turn, plan)).id, plan_id, fingerprint):
        await _carry_out(turn, plan)


async def _report(turn: Turn, assignment: Assignment) -> Markup:
    school_class = assignment.school_class
    roster = await people.roster(turn.session, school_class.id)
    blocked = sum(not member.person.reachable for member in roster)
    if not assignment.opened:
        opens = moment(assignment.opens_at, classes.zone_of(school_class))
        state = html("It starts {when}.", when=opens)
    elif roster:
        state = html("It is on its way to {learners}.", learners=learners(len(roster) - blocked))
    else:
        state = html("Learners get it when they join:\n{link}", link=turn.link(school_class.code))
    unreached = html(
        "Not reached, as they have blocked the bot: {learners}.", learners=learners(blocked)
    )
    return lines(
        "📤 " + work_line(assignment, assignment.due_at), state, unreached if blocked else ""
    )


def _repeated(earlier: Assignment) -> Screen:
    text = lines(
        work_line(earlier, earlier.due_at),
        html("This class has it already, so I did not send it again."),
    )
    follow = button(plain("👥 Who has finished"), Action.ASSIGNMENT, earlier.id, 0)
    deadline = button(plain("⏰ Deadline"), Action.EXTEND, earlier.id, WHOLE_CLASS)
    return Screen(text, [[follow, deadline]])


async def _carry_out(turn: Turn, plan: Plan) -> list[Assignment]:
    had = (await pushing.check(turn, plan)).had
    made = await pushing.carry_out(turn, plan)
    for earlier in had:
        turn.say(_repeated(earlier))
        if plan.group_id and earlier.opened:
            post_in_group(turn, earlier)
    for assignment in made:
        follow = [
            button(plain("👥 Who has finished"), Action.ASSIGNMENT, assignment.id, 0),
            button(plain("📊 Results"), Action.STATS, assignment.set_id, 0),
        ]
        if not assignment.opened:
            follow = [button(plain("🕒 Change or withdraw"), Action.ASSIGNMENT, assignment.id, 0)]
        turn.say(Screen(await _report(turn, assignment), [follow]))
    for assignment in made:
        if assignment.opened:
            await announce(turn, assignment)
    return made
