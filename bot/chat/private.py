"""A turn in a private chat: which handler takes it, and what is noted about the person."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from functools import partial

from sqlalchemy import inspect
from telegram import Chat, MessageEntity, Update
from telegram.ext import filters

from bot.chat import handlers
from bot.chat.menus import keep_menu_current
from bot.chat.routes import COMMANDS, ButtonRoute, CommandRoute, button_for, command_for
from bot.chat.turn import Press, Turn, toast_for
from bot.chat.words import html, speaking
from bot.classroom import drafts
from bot.classroom.access import GoneError
from bot.classroom.doubts import Typed
from bot.store.base import Json
from bot.store.outbox import Call
from bot.store.tables.school import Awaited, Person

Route = ButtonRoute | CommandRoute

# These outlast a detour. Any other question is dropped, or a later paste would be its answer.
LASTING = (Awaited.ANSWER, Awaited.LEARNER_NAME, *drafts.AWAITED)
QUESTIONS_KEEP = timedelta(hours=1)


def _drop_stale_questions(person: Person, route: Route | None, now: datetime) -> None:
    away = now - person.seen_at > QUESTIONS_KEEP
    moved_on = route not in (None, COMMANDS["cancel"])
    if (away or moved_on) and person.awaited not in LASTING:
        person.expect(None)


def plain_text_in(update: Json) -> str | None:
    """Read from the JSON, as parsing it with the library takes longer than marking an answer."""
    match update:
        case {"message": {"entities": [{"type": MessageEntity.BOT_COMMAND, "offset": 0}, *_]}}:
            return None
        case {"message": {"text": str(text), "chat": {"type": Chat.PRIVATE}}}:
            return text
    return None


def is_answer(update: Json, person: Person) -> bool:
    """Does it change nothing but its sender's own way through a quiz?"""
    match update:
        case {"callback_query": {"data": str(data)}}:
            route = button_for(data)
            return route is not None and route.own_rows
    text = plain_text_in(update) if person.awaited is Awaited.ANSWER else None
    return text is not None and not handlers.general.JOIN_LINK.fullmatch(text)


async def pressed(turn: Turn, query: Json) -> list[Call]:
    turn.press = Press.of(query)
    route = button_for(turn.press.data)
    return await _take(turn, query, route, route.callback if route else _gone)


async def typed(turn: Turn, message: Json) -> list[Call]:
    text, posted_at = message["text"], datetime.fromtimestamp(message["date"], UTC)
    turn.typed = Typed(text, message["message_id"], posted_at, turn.arrived_at)
    return await _take(turn, message, None, partial(handlers.general.plain_text, text=text))


async def sent(turn: Turn, message: Json, update: Update) -> list[Call]:
    """A command, a file, an edit, or whatever else is no plain text."""
    route = command_for(update)
    act = partial(route.callback if route else _unrouted, update)
    return await _take(turn, message, route, act)


async def _gone(_turn: Turn) -> None:
    raise GoneError


async def _unrouted(update: Update, turn: Turn) -> None:
    message, interject = update.message, partial(handlers.quiz.interject, turn)
    if message is None:
        if filters.TEXT.check_update(update):
            await interject(html("An edit changes nothing here: what you sent first stands."))
    elif filters.COMMAND.check_update(update):
        await interject(html("I don’t know that command. /help lists the ones I know."))
    elif message.document and turn.is_teacher:
        await handlers.files.document_sent(turn, message.document, message.caption or "")
    elif not filters.StatusUpdate.ALL.check_update(update):
        await interject(html("I can’t read that kind of message. Please type or paste the text."))


async def _take(
    turn: Turn,
    source: Json,
    route: Route | None,
    act: Callable[[Turn], Awaitable[None]],
) -> list[Call]:
    """`source` is the message or the callback query."""
    person, sender = turn.person, source["from"]
    _drop_stale_questions(person, route, turn.arrived_at)
    person.reachable = True
    person.app_language = sender.get("language_code") or person.app_language
    turn.telegram_name = " ".join(filter(None, map(sender.get, ("first_name", "last_name"))))
    with speaking(person.language):
        await act(turn)
    if turn.press and turn.toast is not None:
        turn.send(toast_for(turn.press.id, turn.toast))
    if inspect(person).persistent:  # They may just have erased themselves.
        person.seen_at = turn.arrived_at
        message_id = source.get("message", source).get("message_id", 0)
        person.latest_message_id = max(person.latest_message_id, message_id)
        if turn.press and not turn.ignored:
            person.tapped_at = turn.arrived_at
        with speaking(person.language):
            keep_menu_current(turn)
    return turn.calls
