"""A teacher makes classes, and learners join them."""

from markupsafe import Markup

from bot.chat import texts
from bot.chat.buttons import Action, button
from bot.chat.handlers.quiz import to_do_screen
from bot.chat.pages import lines, menu, paged
from bot.chat.turn import Turn
from bot.classroom import classes, owned
from bot.store import people
from bot.store.tables import Awaited, SchoolClass


async def new_class(turn: Turn, name: str) -> None:
    if not name.strip():
        turn.person.expect(Awaited.CLASS_NAME)
        turn.say(texts.ASK_CLASS_NAME)
        return
    school_class, is_new = await classes.open_class(turn.session, turn.person, name, turn.now)
    if turn.person.awaited is Awaited.CLASS_NAME:
        turn.person.expect(None)
    text = texts.CLASS_MADE if is_new else texts.CLASS_EXISTS
    turn.say(text.format(name=school_class.name, link=turn.link(school_class.code)))


async def class_list(turn: Turn, page: int = 0) -> None:
    choices = [
        button(school_class.name, Action.ROSTER, school_class.id, 0)
        for school_class in await people.owned_by(turn.session, SchoolClass, turn.person.id)
    ]
    text = texts.YOUR_CLASSES if choices else texts.NO_CLASSES
    turn.show(menu(text, choices, page, Action.CLASSES))


async def roster(turn: Turn, class_id: int, page: int) -> None:
    school_class = await owned.by_id(turn.session, turn.person, SchoolClass, class_id)
    names = [
        Markup.escape(member.name + ("" if reachable else texts.BLOCKED))
        for member, reachable in await people.roster(turn.session, class_id)
    ]
    heading = texts.ROSTER.format(
        name=school_class.name,
        learners=texts.counted(len(names), "learner"),
        link=turn.link(school_class.code),
    )
    back = button(texts.BACK, Action.CLASSES, 0)
    turn.show(paged(heading, names, page, Action.ROSTER, class_id, gap=1, below=[[back]]))


async def follow_link(turn: Turn, code: str) -> None:
    school_class = await classes.with_code(turn.session, code)
    if await people.membership(turn.session, school_class.id, turn.person.id):
        remark = texts.ALREADY_JOINED.format(name=school_class.name)
        turn.say(await to_do_screen(turn, above=remark))
        return
    turn.person.expect(Awaited.LEARNER_NAME, school_class.id)
    turn.say(texts.ASK_LEARNER_NAME.format(name=school_class.name))


async def name_given(turn: Turn, name: str) -> None:
    school_class = await turn.session.get_one(SchoolClass, turn.person.subject_id)
    await classes.join(turn.session, turn.person, school_class, name, turn.now)
    turn.person.expect(None)
    welcome = lines(
        texts.JOINED.format(learner=owned.clean_name(name), name=school_class.name),
        texts.OWN_CLASS if school_class.teacher_id == turn.person.id else "",
    )
    turn.say(await to_do_screen(turn, above=welcome))
