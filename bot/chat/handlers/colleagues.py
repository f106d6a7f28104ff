"""Inviting teachers, and removing them."""

from bot.chat.buttons import Action, back, button
from bot.chat.pages import Screen, confirmation, menu
from bot.chat.routes import on_button, on_command
from bot.chat.turn import Turn
from bot.chat.words import html, plain
from bot.classroom import teachers
from bot.classroom.access import GoneError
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
