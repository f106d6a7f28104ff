"""From an inbox entry to a handler's turn, and the one place that explains errors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from random import Random

from sqlalchemy.ext.asyncio import AsyncSession
from telegram import Bot, Chat, ChatMember, Message, Update
from telegram.ext import filters

from bot.chat import private
from bot.chat.routes import COMMANDS, EVENTS, NEW, command_for
from bot.chat.turn import Turn, explanation, message_to
from bot.chat.words import html, speaking
from bot.settings import Settings
from bot.store import people, polls, work
from bot.store.inbox import Entry, Topic
from bot.store.outbox import Call
from bot.store.tables.school import Person


@dataclass(frozen=True)
class Conversation:
    bot: Bot
    settings: Settings
    random: Random

    async def answers_among(self, session: AsyncSession, entries: Sequence[Entry]) -> list[Entry]:
        senders = await people.with_id.all(session, [e.sender_id for e in entries if e.sender_id])
        return [
            entry
            for entry in entries
            if entry.sender_id in senders
            and private.is_answer(entry.payload, senders[entry.sender_id])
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
            person = await people.person(session, query["from"]["id"], entry.due_at)
            return await private.pressed(turn_of(person), query)
        if private.plain_text_in(entry.payload):
            message = entry.payload["message"]
            person = await people.person(session, message["from"]["id"], entry.due_at)
            return await private.typed(turn_of(person), message)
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
        elif user and (sent := entry.payload.get("message") or entry.payload.get("edited_message")):
            person = await people.person(session, user.id, entry.due_at)
            return await private.sent(turn_of(person), sent, update)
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
        route = command_for(update)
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
