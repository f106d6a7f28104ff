"""Starting, help, cancelling, and messages that are no command."""

import re

from markupsafe import Markup

from bot.chat import texts
from bot.chat.handlers import classes, material, quiz
from bot.chat.pages import lines
from bot.chat.turn import Turn
from bot.classroom import drafts, generation, teachers
from bot.store import people
from bot.store.tables import Awaited

JOIN_LINK = re.compile(r"(?:https://)?t\.me/\w+\?start=([\w-]+)")


async def _help_text(turn: Turn) -> Markup:
    if turn.is_teacher:
        return texts.TEACHER_HELP
    if await people.in_any_class(turn.session, turn.person.id):
        return texts.LEARNER_HELP
    return texts.STRANGER_HELP.format(id=turn.person.id)


async def show_help(turn: Turn) -> None:
    turn.say(await _help_text(turn))


async def start(turn: Turn, argument: str) -> None:
    code = argument.strip()
    if not code:
        await show_help(turn)
    elif code.startswith(teachers.INVITATION_PREFIX):
        listed = turn.settings.teachers
        await teachers.accept_invitation(turn.session, turn.person, code, listed, turn.now)
        turn.say(lines(texts.NOW_A_TEACHER, texts.TEACHER_HELP, gap=2))
    else:
        await classes.follow_link(turn, code)


async def invite(turn: Turn) -> None:
    link = turn.link(teachers.invite(turn.session, turn.person, turn.now))
    turn.say(texts.INVITATION.format(link=link, days=teachers.INVITATION_DAYS))


async def cancel(turn: Turn) -> None:
    """End the most recent thing: a quiz, a dialogue, or else the writing of questions."""
    awaited = turn.person.awaited
    if awaited is Awaited.ANSWER:
        await quiz.stop(turn)
        return
    if awaited in drafts.AWAITED:
        await drafts.discard(turn.session, turn.person)
    turn.person.expect(None)
    jobs = [] if awaited else await generation.cancel(turn.session, turn.person)
    for job in jobs:
        turn.say(
            texts.WRITING_CANCELLED.format(title=job.title), label=material.progress_label(job)
        )
    turn.say(texts.CANCELLED if awaited or jobs else texts.NOTHING_TO_CANCEL)


async def plain_text(turn: Turn, text: str) -> None:
    match turn.person.awaited:
        case Awaited.ANSWER:
            await quiz.typed(turn, text)
        case _ if found := JOIN_LINK.fullmatch(text):  # Pasted, not opened.
            await start(turn, found[1])
        case Awaited.LEARNER_NAME:
            await classes.name_given(turn, text)
        case Awaited.CLASS_NAME if turn.is_teacher:
            await classes.new_class(turn, text)
        case Awaited.MATERIAL if turn.is_teacher:
            await material.more(turn, text)
        case Awaited.TITLE if turn.is_teacher:
            await material.title_given(turn, text)
        case _ if turn.is_teacher:
            await material.unannounced(turn, text)
        case _ if await people.in_any_class(turn.session, turn.person.id):
            turn.say(await quiz.to_do_screen(turn))
        case _:
            await show_help(turn)
