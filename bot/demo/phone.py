"""A user's side of the chat: what a Telegram client does."""

from collections.abc import Iterator
from typing import Any

from bot.demo import limits
from bot.demo.cloud import Chat, Cloud
from bot.demo.markup import parse
from bot.demo.messages import File, Message
from bot.demo.window import Window


class Phone(Window):
    def __init__(self, cloud: Cloud, chat: Chat) -> None:
        super().__init__(cloud, chat)
        self.user_id = chat.id
        self.toasts = chat.toasts

    def send(self, text: str) -> Message:
        """Send a text. A long one goes as several messages, and the last is returned."""
        sent = [self._send(part) for part in _split(parse(text).text)]
        if not sent:
            raise ValueError("An empty message cannot be sent.")
        return sent[-1]

    def send_sticker(self) -> Message:
        return self._send("", kind="sticker", file=File("sticker.webp", b""))

    def send_file(self, name: str, content: bytes, caption: str = "") -> Message:
        return self._send(caption, kind="document", file=File(name, content))

    def send_photo(self, content: bytes, caption: str = "") -> Message:
        return self._send(caption, kind="photo", file=File("photo", content))

    def edit(self, message: Message, text: str) -> None:
        message.rewrite(parse(text), [], self._cloud.clock())
        self._cloud.deliver({"edited_message": message.as_json(self.chat.as_json())})

    def press(self, message: Message, label: str) -> None:
        self.press_data(message, message.data_of(label))

    def press_data(self, message: Message, data: str) -> None:
        """Press a button that may no longer be on the message, or never was."""
        self._press(self.chat.user, message, data)

    def block(self) -> None:
        self._set_blocked(True)

    def unblock(self) -> None:
        self._set_blocked(False)

    def _send(self, text: str, **parts: Any) -> Message:
        if self.chat.blocked:
            raise ValueError("Unblock the bot before writing to it.")
        message = self._cloud.post(self.chat, self.chat.user, parse(text), **parts)
        self._cloud.deliver({"message": message.as_json(self.chat.as_json())})
        return message

    def _set_blocked(self, blocked: bool) -> None:
        self.chat.blocked = blocked
        member = {"status": "member", "user": self._cloud.bot}
        kicked = {"status": "kicked", "user": self._cloud.bot, "until_date": 0}
        change = {
            "chat": self.chat.as_json(),
            "from": self.chat.user,
            "date": int(self._cloud.clock()),
            "old_chat_member": member if blocked else kicked,
            "new_chat_member": kicked if blocked else member,
        }
        self._cloud.deliver({"my_chat_member": change})


def _split(text: str) -> Iterator[str]:
    """Cut a long paste at a line's end in the second half of a message, else at a space."""
    while text:
        units = text[: limits.TEXT_LENGTH].encode("utf-16-le")[: 2 * limits.TEXT_LENGTH]
        part = units.decode("utf-16-le", "ignore")
        if len(part) < len(text):
            cuts = (part.rfind(gap, len(part) // 2) for gap in "\n ")
            part = part[: next((cut for cut in cuts if cut > 0), None)]
        yield part
        text = text[len(part) :].lstrip()
