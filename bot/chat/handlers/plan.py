"""Setting a push up by buttons: which set, to which classes, as what, and when."""

from datetime import datetime
from zoneinfo import ZoneInfo

from telegram import InlineKeyboardButton

from bot.chat.buttons import Action, Keyboard, back, button, ticked
from bot.chat.choosing import choose_set, label, no_classes
from bot.chat.handlers.account import zone_question
from bot.chat.handlers.push import propose_or_carry_out
from bot.chat.pages import lines, menu
from bot.chat.routes import on_button, on_reply
from bot.chat.turn import Turn
from bot.chat.words import html, moment, plain
from bot.classroom import classes, pushing
from bot.classroom.zones import read_zone
from bot.store.tables.school import Awaited
from bot.store.tables.work import Mode, Plan

# What a question about a time is for.
DUE, OPENING, DUE_AND_PUSH = range(3)


@on_button(Action.PLAN)
async def begin_plan(turn: Turn, set_id: int) -> None:
    plan = await pushing.begin_plan(turn, await turn.class_set(set_id))
    await plan_page(turn, plan.id, 0)


@on_button(Action.PLAN_SETS)
async def ask_set(turn: Turn, plan_id: int, page: int, words: str = "") -> None:
    def choice(name: str, set_id: int) -> InlineKeyboardButton:
        return button(name, Action.PLAN_SET, plan_id, set_id)

    await turn.plan(plan_id)
    await choose_set(turn, await turn.class_sets(), words, choice, page, Action.PLAN_SETS, plan_id)


@on_button(Action.PLAN_SET)
async def set_chosen(turn: Turn, plan_id: int, set_id: int) -> None:
    (await turn.plan(plan_id)).set_id = (await turn.class_set(set_id)).id
    await plan_page(turn, plan_id, 0)


def _settings(plan: Plan, zone: ZoneInfo | None) -> Keyboard:
    def when(time: datetime | None, otherwise: str) -> str:
        return moment(time, zone) if time and zone else otherwise

    is_test = plan.mode is Mode.TEST
    starts = plain("🕒 Starts: {when}", when=when(plan.opens_at, plain("now")))
    due = plain("⏰ Due: {when}", when=when(plan.due_at, plain("no deadline")))
    clear = button(plain("Clear the times"), Action.PLAN_CLEAR, plan.id)
    as_polls = button(plain("📊 Post as polls instead"), Action.PLAN_POLLS, plan.id)
    return [
        [
            button(ticked(plain("Homework"), not is_test), Action.PLAN_MODE, plan.id, False),
            button(ticked(plain("Test"), is_test), Action.PLAN_MODE, plan.id, True),
        ],
        [button(starts, Action.PLAN_TIME, plan.id, OPENING)],
        [button(due, Action.PLAN_TIME, plan.id, DUE)],
        [clear] if plan.opens_at or plan.due_at else [],
        [as_polls] if plan.group_id else [],
    ]


@on_button(Action.PLAN_PAGE)
async def plan_page(turn: Turn, plan_id: int, page: int) -> None:
    plan = await turn.plan(plan_id)
    item_set = await pushing.set_of(turn, plan)
    choices = [
        button(
            ticked(label(turn, each), each.id in plan.class_ids),
            Action.PLAN_CLASS,
            plan_id,
            each.id,
            page,
        )
        for each in await turn.active_classes()
    ]
    if not choices and not plan.group_id:
        turn.say(no_classes())
        return
    text = lines(
        html("📤 Push <b>{name}</b> to which classes?", name=item_set.name),
        html("A test gives one attempt, and shows no solution before its deadline.")
        if plan.mode is Mode.TEST
        else html("Homework gives feedback at once, and asks missed items again."),
        html("Your group gets the link.") if plan.group_id else "",
    )
    screen = menu(text, choices, page, Action.PLAN_PAGE, plan_id).plus(
        *_settings(plan, await pushing.zone_for(turn, plan)),
        [*back(Action.PREVIEW, item_set.id, 0), button(plain("📤 Push"), Action.PLAN_GO, plan_id)],
    )
    turn.show(screen)


@on_button(Action.PLAN_CLASS)
async def toggle_class(turn: Turn, plan_id: int, class_id: int, page: int) -> None:
    plan = await turn.plan(plan_id)
    await turn.school_class(class_id)
    plan.class_ids = sorted(set(plan.class_ids) ^ {class_id})
    await plan_page(turn, plan_id, page)


@on_button(Action.PLAN_MODE)
async def set_mode(turn: Turn, plan_id: int, is_test: int) -> None:
    (await turn.plan(plan_id)).mode = Mode.TEST if is_test else Mode.HOMEWORK
    await plan_page(turn, plan_id, 0)


@on_button(Action.PLAN_CLEAR)
async def clear_times(turn: Turn, plan_id: int) -> None:
    plan = await turn.plan(plan_id)
    plan.opens_at = plan.due_at = None
    await plan_page(turn, plan_id, 0)


@on_button(Action.PLAN_TIME)
async def ask_time(turn: Turn, plan_id: int, purpose: int) -> None:
    if await pushing.zone_for(turn, await turn.plan(plan_id)) is None:
        turn.ask(zone_question(), Awaited.PLAN_ZONE, plan_id, purpose)
        return
    question = {
        OPENING: html("When should it start? For example: mon 8:00"),
        DUE_AND_PUSH: html(
            "When does the test end? For example: in 20 minutes, or fri 18:00. Then I push it."
        ),
    }.get(purpose, html("When is it due? For example: fri 18:00"))
    turn.ask(question, Awaited.PLAN_TIME, plan_id, purpose)


async def take_zone(turn: Turn, text: str) -> None:
    zone = read_zone(text)
    await classes.set_own_zone(turn, zone)
    turn.say(html("Time zone: {zone}", zone=zone.key))


@on_reply(Awaited.PLAN_ZONE)
async def zone_given(turn: Turn, text: str, plan_id: int, purpose: int) -> None:
    await take_zone(turn, text)
    await ask_time(turn, plan_id, purpose)


@on_reply(Awaited.PLAN_TIME)
async def time_given(turn: Turn, text: str, plan_id: int, purpose: int) -> None:
    plan = await turn.plan(plan_id)
    await pushing.set_times(turn, plan, {"opens" if purpose == OPENING else "due": text})
    if purpose == DUE_AND_PUSH:
        await propose_or_carry_out(turn, plan)
    else:
        await plan_page(turn, plan_id, 0)


@on_button(Action.PLAN_GO, guarded=True)
async def go(turn: Turn, plan_id: int) -> None:
    plan = await turn.plan(plan_id)
    if pushing.lacks_deadline(plan) and plan.class_ids:
        await ask_time(turn, plan_id, DUE_AND_PUSH)
        return
    turn.show_buttons([])
    await propose_or_carry_out(turn, plan)
