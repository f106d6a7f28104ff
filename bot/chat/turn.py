"""What a handler is given. Its replies become outbox rows in the same commit as its changes."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from markupsafe import Markup, escape
from telegram import CallbackQuery, InlineKeyboardMarkup
from telegram.constants import CallbackQueryLimit, ParseMode
from telegram.helpers import create_deep_linked_url

from bot.chat.buttons import Action, Keyboard, button
from bot.chat.pages import Screen
from bot.chat.words import plain, shorten, speaking
from bot.classroom.access import Visit
from bot.store.base import Json
from bot.store.outbox import OutboxEntry
from bot.store.tables.school import Awaited, Person


def _markup(keyboard: Keyboard) -> Json | None:
    rows = [row for row in keyboard if row]
    return InlineKeyboardMarkup(rows).to_dict() if rows else None


def call_in(chat_id: int, method: str, **parameters: object) -> OutboxEntry:
    return OutboxEntry(
        method=method, parameters={"chat_id": chat_id, **parameters}, chat_id=chat_id
    )


def message_to(chat_id: int, screen: Screen | str) -> OutboxEntry:
    if not isinstance(screen, Screen):
        screen = Screen(escape(screen))
    return call_in(
        chat_id,
        "sendMessage",
        text=str(screen.text),
        parse_mode=ParseMode.HTML,
        link_preview_options={"is_disabled": True},
        reply_markup=_markup(screen.keyboard),
    )


def toast_for(press_id: str, text: str, *, alert: bool = False) -> OutboxEntry:
    parameters = {
        "callback_query_id": press_id,
        "text": shorten(text, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH) or None,
        "show_alert": alert or None,
    }
    return OutboxEntry(method="answerCallbackQuery", parameters=parameters)


@dataclass
class Turn(Visit):
    bot_username: str
    random: Random
    tap_guard: timedelta
    arrived_at: datetime
    sent_at: datetime
    telegram_name: str = ""
    group_id: int | None = None
    press: CallbackQuery | None = None
    toast: str = ""
    ignored: bool = False

    def ignore_if_double_tap(self) -> bool:
        """Ignore a press that came too soon after the last to be meant for the new buttons."""
        last = self.person.tapped_at
        self.ignored = last is not None and abs(self.arrived_at - last) < self.tap_guard
        if self.ignored:
            self.toast = plain("That was quick! Read it first, then tap.")
        return self.ignored

    def link(self, code: str) -> str:
        return create_deep_linked_url(self.bot_username, code)

    def say(self, screen: Screen | str, *, label: str | None = None) -> None:
        """Send a new message, or overwrite the earlier one with this label."""
        entry = message_to(self.person.id, screen)
        entry.label = label
        self.session.add(entry)

    def show(self, screen: Screen | str) -> None:
        """Replace the message whose button was pressed; after anything typed, send a new one."""
        entry = message_to(self.person.id, screen)
        if self.press and self.press.message:
            entry.method = "editMessageText"
            entry.parameters["message_id"] = self.press.message.message_id
        self.session.add(entry)

    def show_buttons(self, keyboard: Keyboard) -> None:
        if self.press and self.press.message:
            self.session.add(
                call_in(
                    self.person.id,
                    "editMessageReplyMarkup",
                    message_id=self.press.message.message_id,
                    reply_markup=_markup(keyboard),
                )
            )

    def ask(self, question: Markup, awaited: Awaited, *subject: int) -> None:
        """Their next plain message goes to the handler for `awaited`."""
        self.person.expect(awaited, *subject)
        self.say(Screen(question, [[button(plain("Cancel"), Action.CANCEL)]]))

    def send_file(self, name: str, content: bytes, caption: str = "") -> None:
        method = "sendPhoto" if name.endswith(".png") else "sendDocument"
        entry = call_in(self.person.id, method, caption=caption or None)
        entry.file_name = "".join(c if c.isalnum() or c in " .-()" else "_" for c in name)
        entry.file = content
        self.session.add(entry)

    def tell(
        self, person: Person, compose: Callable[[], Screen | str], *, silently: bool = False
    ) -> None:
        """Write to someone else, in their language. Replies go ahead of it."""
        if not person.reachable:
            return
        with speaking(person.language):
            entry = message_to(person.id, compose())
        entry.broadcast = True
        entry.parameters["disable_notification"] = silently or None
        self.session.add(entry)
