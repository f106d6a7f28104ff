"""A learner joins a class, gives their name, or leaves again."""

from functools import partial

from bot.chat.buttons import Action, button
from bot.chat.pages import Screen, confirmation, lines
from bot.chat.quiz_screens import open_work
from bot.chat.routes import on_button, on_reply
from bot.chat.turn import Turn
from bot.chat.words import html, plain
from bot.classroom import classes, membership
from bot.classroom.access import GoneError
from bot.store import people
from bot.store.tables.school import Awaited, Member, SchoolClass, Standing


async def follow_link(turn: Turn, code: str) -> None:
    school_class = await classes.with_code(turn, code)
    member = await people.membership(turn.session, school_class.id, turn.person.id)
    if member and member.standing is Standing.ACTIVE:
        remark = html("You are in <b>{name}</b>.", name=school_class.name)
        turn.say(await open_work(turn, above=remark))
    elif member and member.standing is Standing.ASKING:
        turn.say(html("Your teacher has yet to let you in."))
    else:
        classes.check_joinable(school_class)
        turn.person.expect(Awaited.LEARNER_NAME, school_class.id)
        turn.say(
            html(
                "👋 You are joining <b>{name}</b>. I store your name, your Telegram id and your "
                "answers. Your teachers see your name and answers; other learners do not. "
                "/forget erases it all.\n\nWhat is your name?",
                name=school_class.name,
            )
        )


def _request(member: Member, school_class: SchoolClass) -> Screen:
    text = lines(
        html(
            "🚪 {learner} asks to rejoin <b>{name}</b>.",
            learner=member.name,
            name=school_class.name,
        ),
        html("They erased their answers, so they could take open work again.")
        if member.returned
        else "",
    )
    admit = button(plain("Let them in"), Action.ADMIT, member.id, True)
    return Screen(text, [[admit, button(plain("Refuse"), Action.ADMIT, member.id, False)]])


async def _welcome(turn: Turn, given: str, school_class: SchoolClass) -> None:
    own_class = school_class in await people.classes_of(turn.session, turn.person.id)
    welcome = lines(
        html(
            "Welcome, {learner}! You are in <b>{name}</b>.",
            learner=given,
            name=school_class.name,
        ),
        html("You teach this class, so your answers stay out of its results.") if own_class else "",
    )
    change = button(plain("✏️ Change my name"), Action.OWN_NAME, school_class.id)
    turn.say((await open_work(turn, above=welcome)).plus([change]))


@on_reply(Awaited.LEARNER_NAME)
async def name_given(turn: Turn, text: str, class_id: int) -> None:
    school_class = await turn.session.get(SchoolClass, class_id)
    if school_class is None:
        raise GoneError
    if await people.is_active(turn.session, (class_id, turn.person.id)):  # Let in meanwhile.
        await change_name(turn, text, class_id)
        return
    name = membership.name_in(text)
    member = await classes.join(turn, school_class, name)
    if member.standing is Standing.ACTIVE:
        await _welcome(turn, name, school_class)
        return
    turn.say(html("You have been in this class before, so I have asked your teacher."))
    for teacher in await people.teachers_of(turn.session, school_class):
        turn.tell(teacher, partial(_request, member, school_class))


@on_button(Action.OWN_NAME, anyone=True)
async def ask_name(turn: Turn, class_id: int) -> None:
    await membership.before_work(turn, class_id)
    turn.ask(html("What is your name?"), Awaited.OWN_NAME, class_id)


@on_reply(Awaited.OWN_NAME)
async def change_name(turn: Turn, text: str, class_id: int) -> None:
    member, school_class = await membership.before_work(turn, class_id)
    name = membership.name_in(text)
    await classes.name_member(turn, member, name)
    await _welcome(turn, name, school_class)


@on_button(Action.LEAVE, anyone=True, guarded=True)
async def leave(turn: Turn, class_id: int, confirmed: int) -> None:
    member, school_class = await membership.before_work(turn, class_id)
    if confirmed:
        member.standing = Standing.REMOVED
        turn.show(html("You have left <b>{name}</b>.", name=school_class.name))
        return
    question = html(
        "Leave <b>{name}</b>? To join again, you need your teacher’s approval.",
        name=school_class.name,
    )
    yes = button(plain("Yes, leave"), Action.LEAVE, class_id, True)
    turn.show(confirmation(question, yes, [button(plain("Cancel"), Action.CANCEL)]))
