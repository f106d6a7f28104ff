"""A teacher's classes: their links and settings."""

from io import BytesIO

import segno

from bot.chat.buttons import Action, back, button, in_pairs
from bot.chat.choosing import label, no_classes
from bot.chat.handlers.account import zone_question
from bot.chat.pages import Screen, confirmation, lines, menu
from bot.chat.routes import on_button, on_command, on_reply
from bot.chat.turn import Turn
from bot.chat.words import html, learners, plain
from bot.classroom import classes
from bot.classroom.names import Names, clean_name
from bot.classroom.zones import read_zone
from bot.store import people
from bot.store.tables.school import Awaited, SchoolClass
from engine.errors import InputError
from engine.sentences import sentence

QR_PIXELS_A_MODULE = 20


@on_command("newclass")
@on_reply(Awaited.CLASS_NAME)
async def new_class(turn: Turn, name: str) -> None:
    if not name.strip():
        await ask_name(turn)
        return
    school_class, is_new = await classes.open_class(turn, name)
    if not is_new:
        remark = html("You have this class already.")
    elif await turn.class_sets():
        remark = html("The class is ready. Next, /push a set to it.")
    else:
        remark = html("The class is ready. Next, make a set with /cloze or /vocab.")
    turn.say(Screen(remark).below(await _class_screen(turn, school_class)))


@on_button(Action.NEW_CLASS)
async def ask_name(turn: Turn) -> None:
    turn.ask(html("What is the class called? For example: 8a"), Awaited.CLASS_NAME)


@on_command("classes")
async def classes_command(turn: Turn, words: str) -> None:
    if school_class := Names(await turn.active_classes()).only_with(words):
        await show_class(turn, school_class.id)
    else:
        await class_list(turn, 0)


@on_button(Action.CLASSES)
async def class_list(turn: Turn, page: int) -> None:
    choices = [
        button(f"🗄 {c.name}" if c.archived else label(turn, c), Action.CLASS, c.id)
        for c in await people.classes_of(turn.session, turn.person.id)
    ]
    screen = menu(html("Your classes:"), choices, page, Action.CLASSES)
    turn.show(screen.plus(*no_classes().keyboard) if choices else no_classes())


async def _class_screen(turn: Turn, school_class: SchoolClass) -> Screen:
    class_id = school_class.id
    if school_class.archived:
        state = html("Archived: learners get nothing from it, and its results are kept.")
    elif school_class.joinable:
        state = html("Learners join with this link:\n{link}", link=turn.link(school_class.code))
    else:
        state = html("Its link is closed to new learners.")
    size = learners(len(await people.roster(turn.session, class_id)))
    text = lines(html("🏫 <b>{name}</b> · {size}", name=school_class.name, size=size), state)
    qr = [button(plain("📷 QR code"), Action.QR_CODE, class_id)]
    is_open = school_class.joinable and not school_class.archived
    keyboard = [
        [button(plain("👥 Learners"), Action.ROSTER, class_id, 0), *qr * is_open],
        [
            button(plain("📚 Assignments"), Action.ASSIGNMENTS, 0, class_id, 0),
            button(plain("⋯ More"), Action.CLASS_MORE, class_id),
        ],
        back(Action.CLASSES, 0),
    ]
    return Screen(text, keyboard)


@on_button(Action.CLASS)
async def show_class(turn: Turn, class_id: int) -> None:
    turn.show(await _class_screen(turn, await turn.school_class(class_id)))


@on_button(Action.CLASS_MORE)
async def more(turn: Turn, class_id: int) -> None:
    school_class = await turn.school_class(class_id)
    is_open, archived = school_class.joinable, school_class.archived
    link = plain("🔒 Close link") if is_open else plain("🔓 Open link")
    tools = [
        button(link, Action.JOINABLE, class_id, not is_open),
        button(plain("♻️ New link"), Action.RENEW_LINK, class_id, False),
        button(plain("✏️ Rename"), Action.RENAME_CLASS, class_id),
        button(f"🌍 {school_class.zone or plain('Time zone')}", Action.CLASS_ZONE, class_id),
        button(plain("📗 Gradebook"), Action.CLASS_GRADEBOOK, class_id),
    ]
    if school_class.owner_id == turn.person.id:
        shelve = plain("↩️ Bring back") if archived else plain("🗄 Archive")
        tools.append(button(plain("🤝 Co-teachers"), Action.CO_TEACHERS, class_id, 0))
        tools.append(button(shelve, Action.ARCHIVE, class_id, not archived))
        if await classes.may_be_deleted(turn, school_class):
            tools.append(button(plain("🗑 Delete"), Action.DELETE_CLASS, class_id, False))
    text = (await _class_screen(turn, school_class)).text
    turn.show(Screen(text, [*in_pairs(tools), back(Action.CLASS, class_id)]))


@on_button(Action.QR_CODE)
async def qr_code(turn: Turn, class_id: int) -> None:
    school_class = await turn.school_class(class_id)
    classes.check_joinable(school_class)
    picture = BytesIO()
    segno.make_qr(turn.link(school_class.code)).save(picture, kind="png", scale=QR_PIXELS_A_MODULE)
    caption = plain("Scan to join {name}", name=school_class.name)
    turn.send_file("join.png", picture.getvalue(), caption)


@on_button(Action.JOINABLE, guarded=True)
async def set_joinable(turn: Turn, class_id: int, joinable: int) -> None:
    (await turn.school_class(class_id)).joinable = bool(joinable)
    await more(turn, class_id)


@on_button(Action.RENEW_LINK, guarded=True)
async def renew_link(turn: Turn, class_id: int, confirmed: int) -> None:
    school_class = await turn.school_class(class_id)
    if confirmed:
        classes.renew_link(school_class)
        await show_class(turn, class_id)
        return
    question = html("Make a new link? The old link and QR code stop working. Learners stay.")
    yes = button(plain("Yes, new link"), Action.RENEW_LINK, class_id, True)
    turn.show(confirmation(question, yes, back(Action.CLASS_MORE, class_id)))


@on_button(Action.ARCHIVE, guarded=True)
async def archive(turn: Turn, class_id: int, archived: int) -> None:
    school_class = await turn.school_class(class_id, as_owner=True)
    await classes.set_archived(turn, school_class, archived=bool(archived))
    await more(turn, class_id)


@on_button(Action.DELETE_CLASS, guarded=True)
async def delete(turn: Turn, class_id: int, confirmed: int) -> None:
    school_class = await turn.school_class(class_id, as_owner=True)
    if not await classes.may_be_deleted(turn, school_class):
        raise InputError(sentence("This class has learners. Archive it first."))
    if confirmed:
        await turn.session.delete(school_class)
        await class_list(turn, 0)
        return
    question = lines(
        html("Delete <b>{name}</b>? This cannot be undone.", name=school_class.name),
        html("⚠️ Its roster, assignments and results go with it. Your sets stay."),
    )
    yes = button(plain("Yes, delete it"), Action.DELETE_CLASS, class_id, True)
    turn.show(confirmation(question, yes, back(Action.CLASS_MORE, class_id)))


@on_button(Action.RENAME_CLASS)
async def ask_new_name(turn: Turn, class_id: int) -> None:
    question = html(
        "Type the new name of <b>{name}</b>.", name=(await turn.school_class(class_id)).name
    )
    turn.ask(question, Awaited.NEW_CLASS_NAME, class_id)


@on_reply(Awaited.NEW_CLASS_NAME)
async def rename(turn: Turn, name: str, class_id: int) -> None:
    await classes.rename(turn, await turn.school_class(class_id), clean_name(name))
    await show_class(turn, class_id)


@on_button(Action.CLASS_ZONE)
async def ask_zone(turn: Turn, class_id: int) -> None:
    await turn.school_class(class_id)
    turn.ask(zone_question(), Awaited.CLASS_ZONE, class_id)


@on_reply(Awaited.CLASS_ZONE)
async def zone_given(turn: Turn, text: str, class_id: int) -> None:
    await classes.set_zone(turn, await turn.school_class(class_id), read_zone(text))
    await more(turn, class_id)
