"""From an inbox entry to a handler's turn, and the one place that explains errors."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from sqlalchemy import inspect
from sqlalchemy.ext.asyncio import AsyncSession
from telegram import Bot, Chat, ChatMember, Message, Update, User
from telegram.ext import filters

from bot.chat import handlers
from bot.chat.buttons import Action
from bot.chat.menus import keep_menu_current
from bot.chat.routes import BUTTONS, COMMANDS, EVENTS, NEW, Route
from bot.chat.turn import Turn, message_to, toast_for
from bot.chat.words import html, plain, speaking, translate
from bot.classroom import drafts
from bot.classroom.access import GoneError
from bot.clock import Clock
from bot.settings import Settings
from bot.store import people, polls
from bot.store.inbox import InboxEntry, Topic
from bot.store.tables.school import Awaited, Person
from engine.errors import InputError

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


def _route_for(update: Update) -> Route | None:
    if press := update.callback_query:
        route = BUTTONS.get((press.data or "").partition(":")[0])
        return route if route and route.check_update(update) else None
    return next((route for route in COMMANDS.values() if route.check_update(update)), None)


async def _unrouted(update: Update, turn: Turn) -> None:
    message = update.message
    if update.callback_query:
        raise GoneError
    if message is None:
        if filters.TEXT.check_update(update):
            turn.say(html("An edit changes nothing here: what you sent first stands."))
    elif filters.COMMAND.check_update(update):
        turn.say(html("I don’t know that command. /help lists the ones I know."))
    elif message.text:
        await handlers.general.plain_text(turn, message.text)
    elif message.document and turn.is_teacher:
        await handlers.files.document_sent(turn, message.document, message.caption or "")
    elif not filters.StatusUpdate.ALL.check_update(update):
        turn.say(html("I can’t read that kind of message. Please type or paste the text."))


@dataclass(frozen=True)
class Conversation:
    bot: Bot
    settings: Settings
    clock: Clock
    random: Random

    async def handle(self, session: AsyncSession, entry: InboxEntry) -> None:
        assert entry.payload is not None
        if entry.topic is not Topic.UPDATE:
            if person := await session.get(Person, entry.payload["person_id"]):
                with speaking(person.language):
                    turn = self._turn(session, entry, person)
                    await EVENTS[entry.topic](turn, entry.payload["subject_id"])
            return
        update = Update.de_json(entry.payload, self.bot)
        chat, user = update.effective_chat, update.effective_user
        if update.poll:
            if poll := await polls.with_telegram_id(session, update.poll.id):
                poll.votes = [option.voter_count for option in update.poll.options]
        elif chat and chat.type != Chat.PRIVATE:
            if update.message and (NEW & filters.COMMAND).check_update(update):
                await self._in_group(session, entry, update, update.message)
        elif user and update.my_chat_member:
            if person := await session.get(Person, user.id):
                person.reachable = update.my_chat_member.new_chat_member.status != ChatMember.BANNED
        elif user:
            await self._in_private(session, entry, update, user)

    def _turn(self, session: AsyncSession, entry: InboxEntry, person: Person) -> Turn:
        return Turn(
            session=session,
            person=person,
            listed_teachers=self.settings.teachers,
            now=self.clock(),
            bot_username=self.bot.username,
            random=self.random,
            tap_guard=timedelta(seconds=self.settings.tap_guard_seconds),
            arrived_at=entry.due_at,
            sent_at=entry.due_at,
        )

    async def _in_private(
        self, session: AsyncSession, entry: InboxEntry, update: Update, user: User
    ) -> None:
        person = await people.person(session, user.id, entry.due_at)
        route = _route_for(update)
        _drop_stale_questions(person, route, entry.due_at)
        person.reachable, person.seen_at = True, entry.due_at
        person.app_language = user.language_code or person.app_language
        turn = self._turn(session, entry, person)
        turn.press, turn.telegram_name = update.callback_query, user.full_name
        if update.message:  # It may have waited on Telegram while the bot was down.
            turn.sent_at = min(turn.arrived_at, update.message.date)
        with speaking(person.language):
            await (route.callback if route else _unrouted)(update, turn)
        if turn.press:
            session.add(toast_for(turn.press.id, turn.toast))
        if inspect(person).persistent:  # They may just have erased themselves.
            if turn.press and not turn.ignored:
                person.tapped_at = turn.arrived_at
            with speaking(person.language):
                keep_menu_current(turn)

    async def _in_group(
        self, session: AsyncSession, entry: InboxEntry, update: Update, message: Message
    ) -> None:
        """Only a teacher's /push works here. Anonymous admins share an id, so are nobody."""
        user = None if message.sender_chat else message.from_user
        person = await session.get(Person, user.id) if user else None
        route = _route_for(update)
        turn = self._turn(session, entry, person) if person else None
        with speaking(person.language if person else user.language_code if user else None):
            if turn and turn.is_teacher and route is COMMANDS["push"]:
                turn.group_id, turn.person.seen_at = message.chat_id, entry.due_at
                await route.callback(update, turn)
            elif route:
                text = html("Please write to me in private: @{bot}", bot=self.bot.username)
                session.add(message_to(message.chat_id, text))

    async def explain(self, session: AsyncSession, entry: InboxEntry, error: Exception) -> None:
        """A refusal says why; a fault of ours apologises. Reads raw JSON, which may not parse."""
        payload = entry.payload or {}
        press = payload.get("callback_query")
        sender = (press or payload.get("message") or {}).get("from") or {}
        person_id = sender.get("id") or payload.get("person_id")
        if not person_id:
            return
        person = await session.get(Person, person_id)
        with speaking(person.language if person else sender.get("language_code")):
            if isinstance(error, InputError):
                text = translate(error.sentence)
            else:
                text = plain("Something went wrong on my side, and nothing was changed.")
        if press and "id" in press:
            session.add(toast_for(press["id"], text, alert=True))
        else:
            session.add(message_to(person_id, text))
