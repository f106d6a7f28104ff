"""What a handler is given. Its replies become outbox rows in the same commit as its changes."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from markupsafe import Markup, escape
from telegram import InlineKeyboardButton
from telegram.constants import CallbackQueryLimit
from telegram.helpers import create_deep_linked_url

from bot.chat.buttons import Action, Keyboard, button
from bot.chat.pages import Screen
from bot.chat.words import plain, shorten, speaking, translate
from bot.classroom.access import Visit
from bot.classroom.doubts import Typed
from bot.store.base import Json
from bot.store.outbox import Call
from bot.store.tables.school import Awaited, Person
from engine.errors import InputError


def _button(shown: InlineKeyboardButton) -> Json:
    """The library's `to_dict` takes longer than marking the answer."""
    if shown.url:
        return {"text": shown.text, "url": shown.url}
    return {"text": shown.text, "callback_data": shown.callback_data}


def _markup(keyboard: Keyboard) -> Json | None:
    rows = [list(map(_button, row)) for row in keyboard if row]
    return {"inline_keyboard": rows} if rows else None


def call_in(chat_id: int, method: str, **parameters: object) -> Call:
    return Call(method, {"chat_id": chat_id, **parameters}, chat_id)


def message_to(chat_id: int, screen: Screen | str) -> Call:
    if not isinstance(screen, Screen):
        screen = Screen(escape(screen))
    return call_in(
        chat_id,
        "sendMessage",
        text=str(screen.text),
        parse_mode="HTML",
        link_preview_options={"is_disabled": True},
        reply_markup=_markup(screen.keyboard),
    )


def toast_for(press_id: str, text: str, *, alert: bool = False) -> Call:
    parameters = {
        "callback_query_id": press_id,
        "text": shorten(text, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH) or None,
        "show_alert": alert or None,
    }
    return Call("answerCallbackQuery", parameters)


def explanation(person_id: int, press_id: str | None, error: Exception) -> Call:
    """A refusal says why; a fault of ours apologises."""
    if isinstance(error, InputError):
        text = translate(error.sentence)
    else:
        text = plain("Something went wrong on my side, and nothing was changed.")
    return toast_for(press_id, text, alert=True) if press_id else message_to(person_id, text)


@dataclass(frozen=True)
class Press:
    """What is needed of a callback query. The library would parse its whole message."""

    id: str
    data: str
    message_id: int | None
    markup: Json | None  # of its message, unless that is too old

    @classmethod
    def of(cls, query: Json) -> "Press":
        message = query.get("message", {})
        return cls(
            query["id"],
            query.get("data", ""),
            message.get("message_id"),
            message.get("reply_markup"),
        )


@dataclass
class Turn(Visit):
    bot_username: str
    random: Random
    tap_guard: timedelta
    arrived_at: datetime
    telegram_name: str = ""
    group_id: int | None = None
    press: Press | None = None
    typed: Typed | None = None
    toast: str | None = ""  # None if the press is acknowledged later
    ignored: bool = False
    calls: list[Call] = field(default_factory=list)

    @property
    def sent_at(self) -> datetime:
        """A press carries no time."""
        return self.typed.sent_at if self.typed else self.arrived_at

    @property
    def pressed_further_up(self) -> bool:
        pressed = self.press.message_id if self.press else None
        return pressed is not None and pressed < self.person.latest_message_id

    def send(self, call: Call) -> None:
        self.calls.append(call)

    @asynccontextmanager
    async def undoable(self) -> AsyncIterator[None]:
        """An error undoes what was changed and said inside, and no more."""
        said = len(self.calls)
        try:
            async with self.session.begin_nested():
                yield
        except Exception:
            del self.calls[said:]
            raise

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
        call = message_to(self.person.id, screen)
        call.label = label
        self.send(call)

    def show(self, screen: Screen | str) -> None:
        """Replace the message whose button was pressed; after anything typed, send a new one."""
        call = message_to(self.person.id, screen)
        if self.press and self.press.message_id:
            call.method = "editMessageText"
            call.parameters["message_id"] = self.press.message_id
        self.send(call)

    def show_buttons(self, keyboard: Keyboard) -> None:
        if self.press and self.press.message_id:
            self.send(
                call_in(
                    self.person.id,
                    "editMessageReplyMarkup",
                    message_id=self.press.message_id,
                    reply_markup=_markup(keyboard),
                )
            )

    def ask(self, question: Markup, awaited: Awaited, *subject: int) -> None:
        """Their next plain message goes to the handler for `awaited`."""
        self.person.expect(awaited, *subject)
        self.say(Screen(question, [[button(plain("Cancel"), Action.CANCEL)]]))

    def send_file(self, name: str, content: bytes, caption: str = "") -> None:
        method = "sendPhoto" if name.endswith(".png") else "sendDocument"
        call = call_in(self.person.id, method, caption=caption or None)
        call.file_name = "".join(c if c.isalnum() or c in " .-()" else "_" for c in name)
        call.file = content
        self.send(call)

    def tell(
        self, person: Person, compose: Callable[[], Screen | str], *, silently: bool = False
    ) -> None:
        """Write to someone else, in their language. Replies go ahead of it."""
        if not person.reachable:
            return
        with speaking(person.language):
            call = message_to(person.id, compose())
        call.broadcast = True
        call.parameters["disable_notification"] = silently or None
        self.send(call)
