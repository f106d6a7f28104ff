"""Messages as they stand in a chat, with their buttons and files."""

import mimetypes
import secrets
from dataclasses import dataclass, field
from typing import Any, Literal

from bot.demo import limits
from bot.demo.limits import BadRequest, Json
from bot.demo.markup import Formatted
from bot.demo.polls import Poll

_PICTURE_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg"}
# Pictures are not decoded, so the size that the Bot API must report is nominal.
_NOMINAL_SIZE = {"width": 512, "height": 512}

Kind = Literal["text", "document", "photo", "sticker"]


@dataclass(frozen=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None

    def as_json(self) -> Json:
        action = {"url": self.url} if self.url else {"callback_data": self.data}
        return {"text": self.text, **action}


Keyboard = list[list[Button]]


def read_keyboard(reply_markup: Any) -> Keyboard:
    """The inline keyboard in a call's `reply_markup`. Other kinds of keyboard are not shown."""
    try:
        rows = (reply_markup or {}).get("inline_keyboard", [])
        keyboard = [[_read_button(button) for button in row] for row in rows if row]
    except (AttributeError, KeyError, TypeError):
        raise BadRequest("can't parse reply keyboard markup JSON object") from None
    widths = [len(row) for row in keyboard]
    if sum(widths) > limits.BUTTONS or max(widths, default=0) > limits.BUTTONS_IN_A_ROW:
        raise BadRequest("reply markup is too long")
    return keyboard


def _read_button(fields: Json) -> Button:
    button = Button(fields["text"], fields.get("callback_data"), fields.get("url"))
    if not button.text.strip():
        raise BadRequest("BUTTON_TEXT_INVALID")
    if button.url:
        if not button.url.startswith(("https://", "http://", "tg://")):
            raise BadRequest("BUTTON_URL_INVALID")
    elif not button.data:
        raise BadRequest("text buttons are unallowed in the inline keyboard")
    elif len(button.data.encode()) > limits.CALLBACK_DATA_BYTES:
        raise BadRequest("BUTTON_DATA_INVALID")
    return button


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)
    id: str = field(default_factory=lambda: secrets.token_urlsafe(24))

    @property
    def picture_type(self) -> str | None:
        """The media type, if the content is a picture."""
        signatures = _PICTURE_SIGNATURES.items()
        return next((kind for start, kind in signatures if self.content.startswith(start)), None)

    def as_json(self) -> Json:
        return {"file_id": self.id, "file_unique_id": self.id[:12], "file_size": len(self.content)}


@dataclass(eq=False)
class Message:
    """Edits change it in place. With a file, `text` is the caption."""

    id: int
    sender: Json
    date: float
    body: Formatted = field(default_factory=Formatted)
    keyboard: Keyboard = field(default_factory=list)
    kind: Kind = "text"
    file: File | None = None
    poll: Poll | None = None
    edited: float | None = None
    earlier_buttons: list[Button] = field(default_factory=list)

    @property
    def from_bot(self) -> bool:
        return bool(self.sender["is_bot"])

    @property
    def text(self) -> str:
        return self.body.text

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    def data_of(self, label: str) -> str:
        """Of the button with this label, or else of the only one whose label contains it."""
        data = [(button.text, button.data) for button in self.buttons if button.data]
        exact = [value for text, value in data if text == label]
        matching = exact[:1] or [value for text, value in data if label in text]
        if len(matching) != 1:
            raise LookupError(f"{len(matching)} buttons match {label!r} in message {self}")
        return matching[0]

    def rewrite(self, body: Formatted, keyboard: Keyboard, now: float) -> None:
        self.earlier_buttons += self.buttons
        self.body, self.keyboard, self.edited = body, keyboard, now

    def __repr__(self) -> str:
        attached = f" <{self.kind} {self.file.name}>" if self.file else ""
        attached += f" {self.poll}" if self.poll else ""
        labels = "".join(f" [{button.text}]" for button in self.buttons)
        return f"{self.id} {'bot' if self.from_bot else 'user'}:{attached} {self.text!r}{labels}"

    def as_json(self, chat: Json) -> Json:
        rows = [[button.as_json() for button in row] for row in self.keyboard]
        fields = {
            "message_id": self.id,
            "from": self.sender,
            "chat": chat,
            "date": int(self.date),
            "edit_date": self.edited and int(self.edited),
            "caption" if self.file else "text": self.text,
            "caption_entities" if self.file else "entities": self.body.entities(),
            "poll": self.poll and self.poll.as_json(),
            "reply_markup": rows and {"inline_keyboard": rows},
        }
        if self.file:
            fields[self.kind] = self._file_json(self.file)
        return {name: value for name, value in fields.items() if value}

    def _file_json(self, file: File) -> Json | list[Json]:
        if self.kind == "photo":
            return [file.as_json() | _NOMINAL_SIZE]
        if self.kind == "sticker":
            still = {"type": "regular", "is_animated": False, "is_video": False}
            return file.as_json() | _NOMINAL_SIZE | still
        media_type = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
        return file.as_json() | {"file_name": file.name, "mime_type": media_type}
