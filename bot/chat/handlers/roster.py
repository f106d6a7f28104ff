"""A class's learners, and one learner's history."""

from markupsafe import Markup

from bot.chat.answers import response, sign, solution
from bot.chat.buttons import Action, back, button
from bot.chat.handlers.assignments import score_line
from bot.chat.pages import Screen, lines, menu, paged
from bot.chat.routes import on_button, on_reply
from bot.chat.turn import Turn
from bot.chat.words import html, plain
from bot.classroom import classes, results
from bot.store import answers, people, work
from bot.store.tables.school import Awaited, Member, Standing

MISSES_SHOWN = 10


def _label(member: Member) -> str:
    if member.standing is Standing.ASKING:
        return plain("{name} (asks to rejoin)", name=member.name)
    if member.standing is Standing.REMOVED:
        return plain("{name} (removed)", name=member.name)
    return (
        member.name
        if member.person.reachable
        else plain("{name} (blocked the bot)", name=member.name)
    )


@on_button(Action.ROSTER)
async def roster(turn: Turn, class_id: int, page: int) -> None:
    school_class = await turn.school_class(class_id)
    everyone = await people.roster(turn.session, class_id, None)
    order = [Standing.ASKING, Standing.ACTIVE, Standing.REMOVED]
    choices = [
        button(_label(member), Action.MEMBER, member.id, 0)
        for member in sorted(everyone, key=lambda member: order.index(member.standing))
    ]
    if choices:
        text = html("The learners of <b>{name}</b>:", name=school_class.name)
    else:
        text = html("Nobody has joined <b>{name}</b> yet.", name=school_class.name)
    screen = menu(text, choices, page, Action.ROSTER, class_id)
    turn.show(screen.plus(back(Action.CLASS, class_id)))


@on_button(Action.MEMBER)
async def history(turn: Turn, member_id: int, page: int) -> None:
    member, school_class = await turn.member(member_id)
    given = await work.assignments(turn.session, turn.person.id, class_id=school_class.id)
    blocks = [
        score_line(f"{a.item_set.name} ({results.label(a)})", score)
        for a in given
        if a.opened
        for score in await results.scores(turn.session, a, member)
    ]
    ids = [assignment.id for assignment in given]
    if misses := await answers.last_misses(turn.session, member.person_id, ids, MISSES_SHOWN):
        blocks.append(Markup("\n") + html("<b>Latest mistakes</b>"))
        blocks += [lines(solution(m.item), f"{sign(m.mark)} {response(m)}") for m in misses]
    heading = html(
        "👤 <b>{name}</b> · {school_class}", name=_label(member), school_class=school_class.name
    )
    is_in = member.standing is Standing.ACTIVE
    tools = [
        button(plain("✏️ Rename"), Action.RENAME_MEMBER, member_id),
        button(
            plain("🚪 Remove") if is_in else plain("Let them in"),
            Action.ADMIT,
            member_id,
            not is_in,
        ),
    ]
    screen = paged(heading, blocks, page, Action.MEMBER, member_id, gap=1)
    turn.show(screen.plus(tools, back(Action.ROSTER, school_class.id, 0)))


@on_button(Action.RENAME_MEMBER)
async def ask_name(turn: Turn, member_id: int) -> None:
    member, _ = await turn.member(member_id)
    question = html("Type the new name of <b>{name}</b>.", name=member.name)
    turn.ask(question, Awaited.NEW_MEMBER_NAME, member_id)


@on_reply(Awaited.NEW_MEMBER_NAME)
async def rename(turn: Turn, name: str, member_id: int) -> None:
    member, _ = await turn.member(member_id)
    await classes.name_member(turn, member, name)
    await history(turn, member_id, 0)


@on_button(Action.ADMIT, guarded=True)
async def admit(turn: Turn, member_id: int, admitted: int) -> None:
    """Removing keeps the learner's answers, so letting them in again undoes it."""
    member, school_class = await turn.member(member_id)
    asked = member.standing is Standing.ASKING
    member.standing = Standing.ACTIVE if admitted else Standing.REMOVED
    if asked and admitted:
        turn.tell(
            member.person,
            lambda: Screen(
                html("You are in <b>{name}</b>.", name=school_class.name),
                [[button(plain("📚 Open work"), Action.TODO, 0)]],
            ),
        )
    elif asked:
        turn.tell(
            member.person,
            lambda: html(
                "Your teacher has not let you into <b>{name}</b>.", name=school_class.name
            ),
        )
    await history(turn, member_id, 0)
