"""From an inbox entry to a handler's turn, and the one place that explains errors."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

from sqlalchemy import inspect
from sqlalchemy.ext.asyncio import AsyncSession
from telegram import Bot, Chat, ChatMember, Message, MessageEntity, Update
from telegram.ext import filters

from bot.chat import handlers
from bot.chat.buttons import Action
from bot.chat.menus import keep_menu_current
from bot.chat.routes import BUTTONS, COMMANDS, EVENTS, NEW, ButtonRoute, CommandRoute
from bot.chat.turn import Press, Turn, explanation, message_to, toast_for
from bot.chat.words import html, speaking
from bot.classroom import drafts
from bot.classroom.access import GoneError
from bot.classroom.doubts import Typed
from bot.settings import Settings
from bot.store import people, polls, work
from bot.store.base import Json
from bot.store.inbox import Entry, Topic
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
    if away or route not in (BUTTONS[Action.PUSH_SETS], BUTTONS[Action.PLAN]):
        person.pushing_to = None


def _button_for(data: str) -> ButtonRoute | None:
    route = BUTTONS.get(data.partition(":")[0])
    return route if route and route.pattern.match(data) else None


def _command_for(update: Update) -> CommandRoute | None:
    return next((route for route in COMMANDS.values() if route.check_update(update)), None)


def _typed(entry: Entry) -> Typed | None:
    """A plain text in a private chat. Parsing it with the library takes longer than marking it."""
    match entry.payload.get("message"):
        case {"text": str(text), "chat": {"type": Chat.PRIVATE}} as message:
            if not _is_command(message):
                posted_at = datetime.fromtimestamp(message["date"], UTC)
                return Typed(text, message["message_id"], posted_at, entry.due_at)
    return None


def _is_command(message: Json) -> bool:
    entities = message.get("entities", ())
    return any(e["type"] == MessageEntity.BOT_COMMAND and e["offset"] == 0 for e in entities)


def _is_answer(update: Json, person: Person) -> bool:
    match update:
        case {"callback_query": {"data": str(data)}}:
            route = _button_for(data)
            return route is not None and route.own_rows
        case {"message": {"text": str(text), "chat": {"type": Chat.PRIVATE}}}:
            is_plain = not text.startswith("/") and not handlers.general.JOIN_LINK.fullmatch(text)
            return is_plain and person.awaited is Awaited.ANSWER
    return False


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


async def _in_private(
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


@dataclass(frozen=True)
class Conversation:
    bot: Bot
    settings: Settings
    random: Random

    async def answers_among(self, session: AsyncSession, entries: Sequence[Entry]) -> list[Entry]:
        """The updates that change nothing but their sender's own way through a quiz."""
        senders = await people.with_id.all(session, [e.sender_id for e in entries if e.sender_id])
        return [
            entry
            for entry in entries
            if entry.sender_id in senders and _is_answer(entry.payload, senders[entry.sender_id])
        ]

    async def handle(self, session: AsyncSession, entry: Entry, now: datetime) -> list[Call]:
        """Make the entry's changes, and return what is to be sent."""
        turn_of = partial(self._turn, session, entry, now)
        if entry.topic is not Topic.UPDATE:
            if person := await people.with_id(session, entry.payload["person_id"]):
                with speaking(person.language):
                    await EVENTS[entry.topic](turn := turn_of(person), entry.payload["subject_id"])
                return turn.calls
            return []
        if query := entry.payload.get("callback_query"):
            if "message" in query and query["message"]["chat"]["type"] != Chat.PRIVATE:
                return []
            turn = turn_of(await people.person(session, query["from"]["id"], entry.due_at))
            turn.press = Press.of(query)
            button = _button_for(turn.press.data)
            return await _in_private(turn, query, button, button.callback if button else _gone)
        if typed := _typed(entry):
            message = entry.payload["message"]
            turn = turn_of(await people.person(session, message["from"]["id"], entry.due_at))
            turn.typed = typed
            act = partial(handlers.general.plain_text, text=typed.text)
            return await _in_private(turn, message, None, act)
        return await self._parsed(session, turn_of, entry)

    async def _parsed(
        self, session: AsyncSession, turn_of: Callable[[Person], Turn], entry: Entry
    ) -> list[Call]:
        update = Update.de_json(entry.payload, self.bot)
        chat, user, message = update.effective_chat, update.effective_user, update.message
        if update.poll:
            if poll := await polls.with_telegram_id(session, update.poll.id):
                poll.votes = [option.voter_count for option in update.poll.options]
        elif chat and chat.type != Chat.PRIVATE:
            if message and message.migrate_to_chat_id:
                await work.move_group(session, chat.id, message.migrate_to_chat_id)
            elif message and (NEW & filters.COMMAND).check_update(update):
                return await self._in_group(session, turn_of, update, message)
        elif user and update.my_chat_member:
            if person := await people.with_id(session, user.id):
                person.reachable = update.my_chat_member.new_chat_member.status != ChatMember.BANNED
        elif user and (message or update.edited_message):
            turn = turn_of(await people.person(session, user.id, entry.due_at))
            command = _command_for(update)
            act = partial(command.callback if command else _unrouted, update)
            source = entry.payload.get("message") or entry.payload["edited_message"]
            return await _in_private(turn, source, command, act)
        return []

    def _turn(self, session: AsyncSession, entry: Entry, now: datetime, person: Person) -> Turn:
        return Turn(
            session=session,
            person=person,
            listed_teachers=self.settings.teachers,
            now=now,
            bot_username=self.bot.username,
            random=self.random,
            tap_guard=timedelta(seconds=self.settings.tap_guard_seconds),
            arrived_at=entry.due_at,
        )

    async def _in_group(
        self,
        session: AsyncSession,
        turn_of: Callable[[Person], Turn],
        update: Update,
        message: Message,
    ) -> list[Call]:
        """Only a teacher's /push works here. Anonymous admins share an id, so are nobody."""
        user = None if message.sender_chat else message.from_user
        person = await people.with_id(session, user.id) if user else None
        route = _command_for(update)
        turn = turn_of(person) if person else None
        with speaking(person.language if person else user.language_code if user else None):
            if turn and turn.is_teacher and route is COMMANDS["push"]:
                turn.group_id, turn.person.seen_at = message.chat_id, turn.arrived_at
                await route.callback(update, turn)
                return turn.calls
            text = html("Please write to me in private: @{bot}", bot=self.bot.username)
            return [message_to(message.chat_id, text)] if route else []

    async def explain(self, session: AsyncSession, entry: Entry, error: Exception) -> list[Call]:
        """Tell the sender why the entry had no effect. Reads raw JSON, which may not parse."""
        press_id: str | None = None
        app_language = None
        match entry.payload:
            case {"callback_query": {"id": str(press_id), "from": dict(sender)}}:
                app_language = sender.get("language_code")
            case {"message": {"from": dict(sender)}}:
                app_language = sender.get("language_code")
        person_id = entry.sender_id if entry.topic is Topic.UPDATE else entry.payload["person_id"]
        if not person_id:
            return []
        person = await people.with_id(session, person_id)
        with speaking(person.language if person else str(app_language)):
            return [explanation(person_id, press_id, error)]
