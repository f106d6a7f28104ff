"""`/push` in one message. What it leaves open is asked by buttons, and the rest is kept."""

from markupsafe import Markup

from bot.chat.handlers.account import zone_question
from bot.chat.handlers.plan import DUE_AND_PUSH, ask_set, ask_time, plan_page, take_zone
from bot.chat.handlers.polls import post_polls
from bot.chat.handlers.push import carry_out_then_propose
from bot.chat.pages import lines
from bot.chat.routes import on_command, on_reply
from bot.chat.turn import Turn
from bot.chat.words import html, translate
from bot.classroom import pushing
from bot.classroom.push_request import Request, read_request
from bot.store.tables.school import Awaited
from bot.store.tables.work import Mode, Plan
from engine.errors import InputError


@on_command("push")
async def push_command(turn: Turn, words: str) -> None:
    """In a group, whatever is missing is asked in private, and the group gets the result."""
    await _follow(turn, words, turn.group_id)


@on_reply(Awaited.PUSH_ZONE)
async def zone_given(turn: Turn, text: str, plan_id: int) -> None:
    plan = await turn.plan(plan_id)
    await take_zone(turn, text)
    await _follow(turn, plan.words, plan.group_id)


async def _doubts(turn: Turn, plan: Plan, request: Request) -> Markup:
    """Enter the times, and say what could not be understood."""
    doubts = []
    if words := request.no_class:
        doubts.append(html("I can’t tell which class “{words}” means.", words=words))
    if words := request.stray:
        doubts.append(html("I don’t know what “{words}” means here.", words=words))
    if (request.no_class and request.classes) or request.stray:
        doubts.append(html("For a time, write <code>due fri</code> or <code>from mon 8:00</code>."))
    try:
        await pushing.set_times(turn, plan, request.times)
    except InputError as fault:
        doubts.append(lines(translate(fault.sentence)))
    return lines(*doubts)


async def _follow(turn: Turn, words: str, group_id: int | None) -> None:
    sets = await turn.class_sets()
    request = read_request(words, sets, await turn.active_classes())
    item_set = request.item_set
    if item_set and await pushing.may_be_superseded(turn, item_set, sets):
        item_set = None
    plan = await pushing.begin_plan(turn, item_set, request.classes, group_id)
    plan.mode = Mode.TEST if "test" in request.clauses else Mode.HOMEWORK
    if sets and request.times and await pushing.zone_for(turn, plan) is None:
        plan.words = words
        turn.ask(zone_question(), Awaited.PUSH_ZONE, plan.id)
        return
    if (doubts := await _doubts(turn, plan, request)) and sets:
        turn.say(doubts)
    if item_set is None:
        await ask_set(turn, plan.id, 0, request.title)
    elif "polls" in request.clauses:
        await post_polls(turn, plan.id)
    elif doubts or not request.classes:
        await plan_page(turn, plan.id, 0)
    elif pushing.lacks_deadline(plan):
        await ask_time(turn, plan.id, DUE_AND_PUSH)
    else:
        await carry_out_then_propose(turn, plan)
