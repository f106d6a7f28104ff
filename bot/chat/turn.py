"""What a handler is given. Its replies become outbox rows in the same commit as its changes."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from markupsafe import Markup, escape
from sqlalchemy.ext.asyncio import AsyncSession
from telegram import CallbackQuery, InlineKeyboardMarkup
from telegram.constants import CallbackQueryLimit, ParseMode
from telegram.helpers import create_deep_linked_url

from bot.chat import texts
from bot.chat.buttons import Keyboard
from bot.chat.pages import Screen, shorten
from bot.classroom import teachers
from bot.settings import Settings
from bot.store.base import Json
from bot.store.outbox import OutboxEntry
from bot.store.tables import Person


def _markup(keyboard: Keyboard) -> Json | None:
    rows = [row for row in keyboard if row]
    return InlineKeyboardMarkup(rows).to_dict() if rows else None


def message_to(chat_id: int, screen: Screen | Markup) -> OutboxEntry:
    if not isinstance(screen, Screen):
        screen = Screen(screen)
    parameters = {
        "chat_id": chat_id,
        "text": str(escape(screen.text)),
        "parse_mode": ParseMode.HTML,
        "link_preview_options": {"is_disabled": True},
        "reply_markup": _markup(screen.keyboard),
    }
    return OutboxEntry(method="sendMessage", parameters=parameters, chat_id=chat_id)


def toast_for(press_id: str, text: str, *, alert: bool = False) -> OutboxEntry:
    parameters = {
        "callback_query_id": press_id,
        "text": shorten(text, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH) or None,
        "show_alert": alert or None,
    }
    return OutboxEntry(method="answerCallbackQuery", parameters=parameters)


@dataclass
class Turn:
    session: AsyncSession
    person: Person
    settings: Settings
    bot_username: str
    random: Random
    now: datetime
    arrived_at: datetime
    press: CallbackQuery | None = None
    toast: str = ""
    ignored: bool = False

    @property
    def is_teacher(self) -> bool:
        return teachers.is_teacher(self.person, self.settings.teachers)

    def ignore_if_double_tap(self) -> bool:
        """Ignore a press that came too soon after the last to be meant for the new buttons."""
        guard = timedelta(seconds=self.settings.tap_guard_seconds)
        last = self.person.tapped_at
        self.ignored = last is not None and abs(self.arrived_at - last) < guard
        if self.ignored:
            self.toast = texts.TOO_QUICK
        return self.ignored

    def link(self, code: str) -> str:
        return create_deep_linked_url(self.bot_username, code)

    def say(self, screen: Screen | Markup, *, label: str | None = None) -> None:
        """Send a new message, or overwrite the earlier one with this label."""
        entry = message_to(self.person.id, screen)
        entry.label = label
        self.session.add(entry)

    def show(self, screen: Screen | Markup) -> None:
        """Replace the message whose button was pressed; after anything typed, send a new one."""
        entry = message_to(self.person.id, screen)
        if self.press and self.press.message:
            entry.method = "editMessageText"
            entry.parameters["message_id"] = self.press.message.message_id
        self.session.add(entry)

    def show_buttons(self, keyboard: Keyboard) -> None:
        if self.press and self.press.message:
            parameters = {
                "chat_id": self.person.id,
                "message_id": self.press.message.message_id,
                "reply_markup": _markup(keyboard),
            }
            self.session.add(
                OutboxEntry(
                    method="editMessageReplyMarkup", parameters=parameters, chat_id=self.person.id
                )
            )

    def tell(self, person_id: int, screen: Screen | Markup) -> None:
        """Write to someone else. Nobody is waiting for it, so replies go first."""
        entry = message_to(person_id, screen)
        entry.broadcast = True
        self.session.add(entry)
