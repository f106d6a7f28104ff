"""From an inbox entry to a handler's turn, and the one place that explains errors."""

from dataclasses import dataclass
from random import Random

from markupsafe import Markup
from sqlalchemy.ext.asyncio import AsyncSession
from telegram import Bot, Chat, ChatMember, Update
from telegram.ext import filters

from bot.chat import texts
from bot.chat.menus import keep_menu_current
from bot.chat.routes import EVENTS, NEW, ROUTES
from bot.chat.turn import Turn, message_to, toast_for
from bot.clock import Clock
from bot.settings import Settings
from bot.store import people
from bot.store.inbox import InboxEntry, Topic
from engine.errors import InputError


@dataclass(frozen=True)
class Conversation:
    bot: Bot
    settings: Settings
    clock: Clock
    random: Random

    async def handle(self, session: AsyncSession, entry: InboxEntry) -> None:
        assert entry.payload is not None
        if entry.topic is not Topic.UPDATE:
            turn = await self._turn(session, entry, entry.payload["person_id"])
            await EVENTS[entry.topic](turn, entry.payload["subject_id"])
            return
        update = Update.de_json(entry.payload, self.bot)
        chat, user = update.effective_chat, update.effective_user
        if chat and chat.type != Chat.PRIVATE:
            if (NEW & filters.COMMAND).check_update(update):
                session.add(message_to(chat.id, texts.PRIVATE_ONLY.format(bot=self.bot.username)))
        elif user:
            await self._route(update, await self._turn(session, entry, user.id))

    async def _turn(self, session: AsyncSession, entry: InboxEntry, user_id: int) -> Turn:
        return Turn(
            session=session,
            person=await people.person(session, user_id),
            settings=self.settings,
            bot_username=self.bot.username,
            random=self.random,
            now=self.clock(),
            arrived_at=entry.due_at,
        )

    async def _route(self, update: Update, turn: Turn) -> None:
        if change := update.my_chat_member:
            turn.person.reachable = change.new_chat_member.status != ChatMember.BANNED
            return
        turn.person.reachable = True
        turn.press = update.callback_query
        if route := next((route for route in ROUTES if route.check_update(update)), None):
            await route.callback(update, turn)
        if turn.press:
            turn.session.add(toast_for(turn.press.id, turn.toast))
            if not turn.ignored:
                turn.person.tapped_at = turn.arrived_at
        keep_menu_current(turn)

    def explain(self, session: AsyncSession, entry: InboxEntry, error: Exception) -> None:
        """A refusal says why; a fault of ours apologises. Reads raw JSON, which may not parse."""
        sentence = str(error) if isinstance(error, InputError) else texts.OUR_FAULT
        match entry.payload:
            case {"callback_query": {"id": str(press_id)}}:
                session.add(toast_for(press_id, sentence, alert=True))
            case {"message": {"chat": {"id": int(chat_id), "type": Chat.PRIVATE}}} | {
                "person_id": int(chat_id)
            }:
                session.add(message_to(chat_id, Markup.escape(sentence)))
