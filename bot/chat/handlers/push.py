"""A teacher pushes a set: to which classes, as what, and when."""

from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from telegram import Poll

from bot.chat.buttons import Action, back, button, ticked
from bot.chat.handlers.account import zone_question
from bot.chat.handlers.assignments import announce
from bot.chat.handlers.classes import no_classes
from bot.chat.handlers.preview import choose_set, class_sets
from bot.chat.handlers.renewal import renew, review_options
from bot.chat.pages import Screen, lines, menu
from bot.chat.quiz_screens import work_line
from bot.chat.routes import on_button, on_command, on_reply
from bot.chat.turn import Turn, call_in
from bot.chat.words import counted, html, learners, moment, plain
from bot.classroom import classes, polls, pushing
from bot.classroom.access import GoneError
from bot.classroom.assignments import read_deadline
from bot.classroom.names import by_name
from bot.classroom.renewal import order_spares
from bot.classroom.times import read_time, read_zone
from bot.store import people, work
from bot.store.tables.school import Awaited
from bot.store.tables.work import Assignment, Mode, Plan
from engine.errors import InputError
from engine.sentences import sentence


@on_command("push")
async def push_command(turn: Turn, words: str) -> None:
    """In a group, whatever is missing is asked in private, and the group gets the result."""
    sets, active = await class_sets(turn), await turn.active_classes()
    request = pushing.read_request(words, by_name(sets), by_name(active))
    turn.person.pushing_to = turn.group_id
    if request.item_set is None:
        choose_set(turn, sets, words, 0, Action.PUSH_SETS, Action.PLAN)
        return
    plan = await pushing.begin_plan(turn, request.item_set, request.classes)
    clauses = request.clauses
    if "polls" in clauses:
        await post_polls(turn, plan.id)
        return
    plan.mode = Mode.TEST if "test" in clauses else Mode.HOMEWORK
    zone = await _zone(turn, plan)
    timed = {"opens", "due"} & clauses.keys()
    if timed and zone is None:
        raise InputError(sentence("I need your time zone first: set it in /settings."))
    if zone and "opens" in clauses:
        plan.opens_at = read_time(clauses["opens"], turn.now, zone, opening=True)
    if zone and "due" in clauses:
        plan.due_at = read_deadline(clauses["due"], turn.now, zone, plan.opens_at)
    if request.unknown_class:
        turn.say(html("You have no class of that name."))
    complete = request.classes and (plan.due_at or plan.mode is not Mode.TEST)
    stray_words = clauses.get("test")
    if not complete or stray_words:
        await plan_page(turn, plan.id, 0)
        return
    # The whole request is in one message, so it goes out at once and any proposal follows it.
    again = await work.is_pushed(turn.session, plan.set_id)
    await _carry_out(turn, plan)
    if again:
        await review_options(turn, plan.set_id, plan.id)


@on_button(Action.PUSH_SETS)
async def set_page(turn: Turn, page: int) -> None:
    choose_set(turn, await class_sets(turn), "", page, Action.PUSH_SETS, Action.PLAN)


@on_button(Action.PUSH, guarded=True)
async def push_now(turn: Turn, set_id: int, class_id: int) -> None:
    item_set, school_class = await turn.class_set(set_id), await turn.school_class(class_id)
    await _propose_or_carry_out(turn, await pushing.begin_plan(turn, item_set, [school_class]))


@on_button(Action.PLAN)
async def begin_plan(turn: Turn, set_id: int, _page: int) -> None:
    active = await turn.active_classes()
    chosen = active if len(active) == 1 else []
    plan = await pushing.begin_plan(turn, await turn.class_set(set_id), chosen)
    await plan_page(turn, plan.id, 0)


async def _zone(turn: Turn, plan: Plan) -> ZoneInfo | None:
    """That of the first chosen class, or else the teacher's own."""
    chosen = [c.zone for c in await turn.active_classes() if c.id in plan.class_ids]
    return next((ZoneInfo(zone) for zone in [*chosen, turn.person.zone] if zone), None)


@on_button(Action.PLAN_PAGE)
async def plan_page(turn: Turn, plan_id: int, page: int) -> None:
    plan = await turn.plan(plan_id)
    item_set, zone = await turn.class_set(plan.set_id), await _zone(turn, plan)
    choices = [
        button(ticked(c.name, c.id in plan.class_ids), Action.PLAN_CLASS, plan_id, c.id, page)
        for c in await turn.active_classes()
    ]
    if not choices and not plan.group_id:
        turn.say(no_classes())
        return

    def when(time: datetime | None, otherwise: str) -> str:
        return moment(time, zone) if time and zone else otherwise

    is_test = plan.mode is Mode.TEST
    text = lines(
        html("📤 Push <b>{name}</b> to which classes?", name=item_set.name),
        html("A test gives one attempt, and shows no solution before its deadline.")
        if is_test
        else html("Homework gives feedback at once, and asks missed items again."),
        html("Your group gets the link.") if plan.group_id else "",
    )
    times = [
        [
            button(
                plain("🕒 Starts: {when}", when=when(plan.opens_at, plain("now"))),
                Action.PLAN_OPENS,
                plan_id,
            )
        ],
        [
            button(
                plain("⏰ Due: {when}", when=when(plan.due_at, plain("no deadline"))),
                Action.PLAN_DUE,
                plan_id,
            )
        ],
    ]
    if plan.opens_at or plan.due_at:
        times.append([button(plain("Clear the times"), Action.PLAN_CLEAR, plan_id)])
    in_group = [button(plain("📊 Post as polls instead"), Action.PLAN_POLLS, plan_id)]
    screen = menu(text, choices, page, Action.PLAN_PAGE, plan_id).plus(
        [
            button(ticked(plain("Homework"), not is_test), Action.PLAN_MODE, plan_id, False),
            button(ticked(plain("Test"), is_test), Action.PLAN_MODE, plan_id, True),
        ],
        *times,
        in_group if plan.group_id else [],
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


async def _ask_time(turn: Turn, plan_id: int, *, opening: bool) -> None:
    if await _zone(turn, await turn.plan(plan_id)) is None:
        turn.ask(zone_question(), Awaited.PLAN_ZONE, plan_id, opening)
    elif opening:
        turn.ask(html("When should it start? For example: mon 8:00"), Awaited.OPENING_TIME, plan_id)
    else:
        turn.ask(html("When is it due? For example: fri 18:00"), Awaited.DUE_TIME, plan_id)


@on_button(Action.PLAN_OPENS)
async def ask_opening(turn: Turn, plan_id: int) -> None:
    await _ask_time(turn, plan_id, opening=True)


@on_button(Action.PLAN_DUE)
async def ask_due(turn: Turn, plan_id: int) -> None:
    await _ask_time(turn, plan_id, opening=False)


@on_reply(Awaited.PLAN_ZONE)
async def zone_given(turn: Turn, text: str, plan_id: int, opening: int) -> None:
    zone = read_zone(text)
    await classes.set_own_zone(turn, zone)
    turn.say(html("Time zone: {zone}", zone=zone.key))
    await _ask_time(turn, plan_id, opening=bool(opening))


async def _time_given(turn: Turn, text: str, plan_id: int, *, opening: bool) -> None:
    plan = await turn.plan(plan_id)
    zone = await _zone(turn, plan)
    if zone is None:
        raise GoneError
    if opening:
        plan.opens_at = read_time(text, turn.now, zone, opening=True)
    else:
        plan.due_at = read_deadline(text, turn.now, zone, plan.opens_at)
    await plan_page(turn, plan_id, 0)


on_reply(Awaited.OPENING_TIME)(partial(_time_given, opening=True))
on_reply(Awaited.DUE_TIME)(partial(_time_given, opening=False))


@on_button(Action.PLAN_GO, guarded=True)
async def go(turn: Turn, plan_id: int) -> None:
    plan = await turn.plan(plan_id)
    if plan.mode is Mode.TEST and plan.due_at is None and plan.class_ids:
        await ask_due(turn, plan_id)
        return
    turn.show_buttons([])
    await _propose_or_carry_out(turn, plan)


async def _propose_or_carry_out(turn: Turn, plan: Plan) -> None:
    await pushing.check(turn, plan)
    if not await review_options(turn, plan.set_id, plan.id):
        await _carry_out(turn, plan)


@on_button(Action.PUSH_AS_IT_IS, guarded=True)
async def push_as_it_is(turn: Turn, plan_id: int) -> None:
    plan = await turn.plan(plan_id)
    turn.show_buttons([])
    await order_spares(turn, await turn.class_set(plan.set_id))  # So that it asks no second time.
    await _carry_out(turn, plan)


@on_button(Action.RENEW_AND_PUSH, guarded=True)
async def renew_and_push(turn: Turn, plan_id: int, fingerprint: int) -> None:
    plan = await turn.plan(plan_id)
    if await renew(turn, plan.set_id, plan_id, fingerprint):
        await _carry_out(turn, plan)


async def _report(turn: Turn, assignment: Assignment) -> str:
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


async def _carry_out(turn: Turn, plan: Plan) -> None:
    made = await pushing.carry_out(turn, plan)
    for assignment in made:
        follow = [
            button(plain("👥 Who has finished"), Action.ASSIGNMENT, assignment.id, 0),
            button(plain("📊 Results"), Action.STATS, assignment.set_id, 0),
        ]
        turn.say(Screen(lines(await _report(turn, assignment)), [follow]))
    for assignment in made:
        if assignment.opened:
            await announce(turn, assignment)


@on_button(Action.PLAN_POLLS, guarded=True)
async def post_polls(turn: Turn, plan_id: int) -> None:
    plan = await turn.plan(plan_id)
    if plan.group_id is None:
        raise InputError(sentence("Polls are for group chats. Send this /push there."))
    made, left_out = await polls.make_polls(turn, await turn.class_set(plan.set_id), turn.random)
    await turn.session.delete(plan)
    for poll in made:
        right = {option.text for option in poll.item.offered if option.is_key}
        entry = call_in(
            plan.group_id,
            "sendPoll",
            question=poll.item.prompt,
            options=[{"text": text} for text in poll.options],
            type=Poll.QUIZ,
            is_anonymous=True,
            correct_option_ids=[n for n, text in enumerate(poll.options) if text in right],
        )
        entry.label, entry.broadcast = poll.label, True
        turn.send(entry)
    text = lines(
        counted(
            "📊 {n} poll is on its way to the group.",
            "📊 {n} polls are on their way to the group.",
            len(made),
        ),
        html("Left out, as typed, too long or too many: {count}.", count=left_out)
        if left_out
        else "",
    )
    turn.show(
        Screen(text, [[button(plain("📊 Poll results"), Action.POLL_RESULTS, plan.set_id, 0)]])
    )
