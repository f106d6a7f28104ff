"""Inviting teachers and co-teachers, and removing them."""

from markupsafe import Markup

from bot.chat.buttons import Action, back, button
from bot.chat.pages import Screen, confirmation, menu
from bot.chat.routes import on_button, on_command
from bot.chat.turn import Turn
from bot.chat.words import html, plain
from bot.classroom import teachers
from bot.classroom.access import GoneError
from bot.store import people
from bot.store.tables.school import Person

# A button's numbers have at most nine digits, and a Telegram id has more.
ID_PART = 10**9


def _named(teacher: Person) -> str:
    """Anyone can take any name on Telegram."""
    return f"{teacher.teacher_name} ({teacher.id})"


@on_command("invite")
async def invite(turn: Turn) -> None:
    text = html(
        "Whoever opens this link becomes a teacher here, with classes and sets of their own. "
        "It works once, within {days} days.\n\n{link}",
        days=teachers.INVITATION_DAYS,
        link=turn.link(teachers.invite(turn)),
    )
    invited = button(plain("👥 Invited teachers"), Action.INVITED, 0)
    turn.say(Screen(text, [[invited]] if await teachers.removable(turn) else []))


@on_button(Action.INVITED)
async def invited_teachers(turn: Turn, page: int) -> None:
    choices = [
        button(
            plain("Remove {name}", name=_named(teacher)),
            Action.REMOVE_TEACHER,
            *divmod(teacher.id, ID_PART),
            False,
        )
        for teacher in await teachers.removable(turn)
    ]
    text = html("Invited teachers whom you can remove: {count}", count=len(choices))
    turn.show(menu(text, choices, page, Action.INVITED))


@on_button(Action.REMOVE_TEACHER, guarded=True)
async def remove_teacher(turn: Turn, high: int, low: int, confirmed: int) -> None:
    teacher = {each.id: each for each in await teachers.removable(turn)}.get(high * ID_PART + low)
    if teacher is None:
        raise GoneError
    if confirmed:
        await teachers.remove(turn.session, teacher, turn.listed_teachers)
        turn.tell(teacher, lambda: html("You are no longer a teacher here."))
        await invited_teachers(turn, 0)
        return
    question = html(
        "Remove {name} as a teacher? Each of their classes passes to a co-teacher who is a "
        "teacher here too, or else is archived. No results are erased.",
        name=_named(teacher),
    )
    yes = button(plain("Yes, remove"), Action.REMOVE_TEACHER, high, low, True)
    turn.show(confirmation(question, yes, back(Action.INVITED, 0)))


@on_button(Action.CO_TEACHERS)
async def co_teachers(turn: Turn, class_id: int, page: int) -> None:
    school_class = await turn.school_class(class_id, as_owner=True)
    choices = [
        button(
            plain("Remove {name}", name=colleague.name),
            Action.REMOVE_CO_TEACHER,
            colleague.id,
            False,
        )
        for colleague in await people.co_teachers(turn.session, class_id)
    ]
    text = html(
        "A co-teacher of <b>{name}</b> sees its learners and results, pushes sets to it and "
        "decides on its answers.",
        name=school_class.name,
    )
    add = button(plain("➕ Invite a co-teacher"), Action.ADD_CO_TEACHER, class_id)
    screen = menu(text, choices, page, Action.CO_TEACHERS, class_id)
    turn.show(screen.plus([add], back(Action.CLASS_MORE, class_id)))


@on_button(Action.ADD_CO_TEACHER)
async def add_co_teacher(turn: Turn, class_id: int) -> None:
    school_class = await turn.school_class(class_id, as_owner=True)
    turn.say(
        html(
            "Whoever opens this link co-teaches <b>{name}</b>. It works once, within {days} days."
            "\n\n{link}",
            name=school_class.name,
            days=teachers.INVITATION_DAYS,
            link=turn.link(teachers.invite(turn, school_class)),
        )
    )


@on_button(Action.REMOVE_CO_TEACHER, guarded=True)
async def remove_co_teacher(turn: Turn, co_teacher_id: int, confirmed: int) -> None:
    colleague, school_class = await teachers.co_teacher(turn, co_teacher_id)
    if confirmed:
        await turn.session.delete(colleague)
        turn.tell(
            await turn.session.get_one(Person, colleague.person_id),
            lambda: html("You no longer co-teach <b>{name}</b>.", name=school_class.name),
        )
        await co_teachers(turn, school_class.id, 0)
        return
    question = html("Remove {name} as a co-teacher?", name=colleague.name)
    yes = button(plain("Yes, remove"), Action.REMOVE_CO_TEACHER, co_teacher_id, True)
    turn.show(confirmation(question, yes, back(Action.CO_TEACHERS, school_class.id, 0)))


async def follow_link(turn: Turn, code: str) -> Markup:
    """Its sender is told, as anyone might have opened it. Returns the welcome."""
    name = turn.telegram_name
    sender, school_class = await teachers.accept_invitation(turn, code, name)
    if sender:
        turn.tell(sender, lambda: html("🎓 {name} has taken up your invitation.", name=name))
    if school_class:
        return html("🎓 You co-teach <b>{name}</b> now.", name=school_class.name)
    return html("🎓 You are a teacher here now.")
