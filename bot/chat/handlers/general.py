"""Starting, help, cancelling, and messages that are no command."""

import re

from markupsafe import Markup

from bot.chat.buttons import Action
from bot.chat.handlers import colleagues, jobs, joining, material, quiz, ratings
from bot.chat.pages import lines
from bot.chat.routes import REPLIES, on_button, on_command
from bot.chat.turn import Turn
from bot.chat.words import html, translate
from bot.classroom import background, drafts, teachers
from bot.classroom.access import GoneError
from bot.classroom.attempts import ClosedError
from bot.classroom.ratings import PANEL_PREFIX
from bot.store import people
from bot.store.tables.school import Awaited

# A link or its code, pasted or copied from the board.
JOIN_LINK = re.compile(r"(?:https://)?t\.me/\w+\?start=([\w-]+)|([0-9a-fA-F]{16})")


def _teachers_help() -> Markup:
    return html(
        "<b>A lesson in four steps</b>\n\n"
        "1. <code>/newclass 8a</code> makes a class. Give its link to your learners.\n\n"
        "2. <code>/cloze Rivers</code> with a text below it writes gap questions. "
        "Put words in [brackets] to choose the gaps.\n"
        "<code>/vocab Animals</code> with lines like <code>der Hund = the dog</code> makes cards "
        "to type.\nOr send me a file: a text, a spreadsheet, Anki, Quizlet, Moodle, Kahoot.\n\n"
        "3. <code>/push Rivers to 8a</code> sends the set. Add <code>due fri 18:00</code>, "
        "<code>from mon 8:00</code> or <code>as test</code> if you like.\n\n"
        "4. <code>/stats Rivers</code> shows what to reteach.\n\n"
        "Each command also works alone: /newclass /cloze /vocab /push /stats\n"
        "More: /assignments /review /sets /classes /invite /settings /cancel"
    )


def _learners_help() -> Markup:
    return html(
        "Your teacher’s quizzes arrive here. Tap an option, or type the answer. If I "
        "reject an answer that you think is right, tap “Accept as correct”.\n\n"
        "/todo: your open work\n/practice: your cards and mistakes\n"
        "/progress: your results\n/mywords: your own word lists\n/stop: take a break\n"
        "/settings: your name, classes, language and daily reminder\n"
        "/mydata and /forget: see or erase what is stored"
    )


@on_command("help", anyone=True)
async def show_help(turn: Turn) -> None:
    if turn.is_teacher:
        turn.say(_teachers_help())
    elif turn.person.awaited is Awaited.LEARNER_NAME:
        turn.say(html("Type your name to join the class, or /cancel."))
    elif await people.memberships(turn.session, turn.person.id):
        await quiz.interject(turn, _learners_help())
    else:
        turn.say(
            html(
                "👋 I run vocabulary quizzes for classes.\n\n"
                "<b>Learners:</b> open the link from your teacher, or practise your own words: "
                "/mywords\n<b>Teachers:</b> ask a colleague here to invite you, or give your id "
                "<code>{id}</code> to whoever runs this bot.",
                id=turn.person.id,
            )
        )


async def _greet(turn: Turn) -> None:
    """A learner is taken to their work, and anyone else is told what to do."""
    if turn.is_teacher or not await people.memberships(turn.session, turn.person.id):
        await show_help(turn)
    else:
        hello = html("👋 /help shows what you can do.")
        await quiz.interject(turn, hello, or_open_work=True)


@on_command("start", anyone=True)
async def start(turn: Turn, argument: str) -> None:
    code = argument.strip()
    if not code:
        await _greet(turn)
    elif code.startswith(teachers.INVITATION_PREFIX):
        turn.say(lines(await colleagues.follow_link(turn, code), _teachers_help(), gap=2))
    elif code.startswith(PANEL_PREFIX):
        await ratings.follow_link(turn, code)
    else:
        await joining.follow_link(turn, code)


@on_button(Action.CANCEL, anyone=True)
async def cancel_question(turn: Turn) -> None:
    if turn.person.awaited is Awaited.TITLE:
        await drafts.discard(turn)
    elif turn.person.awaited not in (Awaited.ANSWER, Awaited.MATERIAL):
        turn.person.expect(None)
    turn.show(html("Cancelled."))


@on_command("cancel", anyone=True)
async def cancel(turn: Turn) -> None:
    """End the most recent thing: a quiz, a dialogue, or else the worker's jobs."""
    awaited = turn.person.awaited
    if awaited is Awaited.ANSWER:
        await quiz.stop(turn)
        return
    if awaited in drafts.AWAITED:
        await drafts.discard(turn)
    turn.person.expect(None)
    cancelled = [] if awaited else await background.cancel(turn)
    for job in cancelled:
        turn.say(
            html("<b>{title}</b>: cancelled.", title=job.title), label=jobs.progress_label(job)
        )
    turn.say(html("Cancelled.") if awaited or cancelled else html("There is nothing to cancel."))


async def plain_text(turn: Turn, text: str) -> None:
    awaited, subject = turn.person.awaited, turn.person.subject
    if found := JOIN_LINK.fullmatch(text):
        await start(turn, found[1] or found[2])
    elif awaited:
        # A refusal is rolled back, so the question stands and can be answered again.
        turn.person.expect(None)
        try:
            await REPLIES[awaited](turn, text, *subject)
        except (GoneError, ClosedError) as gone:  # No other reply could put this right.
            turn.say(translate(gone.sentence))
    elif turn.is_teacher:
        await material.unannounced(turn, text)
    else:
        await _greet(turn)
