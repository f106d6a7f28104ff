"""A user's side of the chat: what a Telegram client does and shows."""

import secrets
from collections.abc import Callable, Iterator

from bot.demo import limits
from bot.demo.cloud import Chat, Cloud
from bot.demo.limits import Json
from bot.demo.markup import parse
from bot.demo.messages import File, Kind, Message


class Phone:
    def __init__(self, cloud: Cloud, chat: Chat) -> None:
        self._cloud = cloud
        self.chat = chat
        self.user_id = chat.id
        self.name = chat.first_name
        self.messages = chat.messages
        self.toasts = chat.toasts

    @property
    def received(self) -> list[Message]:
        return [message for message in self.messages if message.from_bot]

    @property
    def last(self) -> Message:
        """The bot's latest message; an empty one before the first, so that it can be awaited."""
        from_bot = (message for message in reversed(self.messages) if message.from_bot)
        return next(from_bot, Message(id=0, from_bot=True, date=0))

    @property
    def menu(self) -> list[Json]:
        return self._cloud.menu(self.chat)

    @property
    def commands(self) -> list[str]:
        return [entry["command"] for entry in self.menu]

    def send(self, text: str) -> Message:
        """Send a text. A long one goes as several messages, and the last is returned."""
        sent = [self._send(part) for part in _split(parse(text).text)]
        if not sent:
            raise ValueError("An empty message cannot be sent.")
        return sent[-1]

    def send_sticker(self) -> Message:
        return self._send("", "sticker", File("sticker.webp", b""))

    def send_file(self, name: str, content: bytes, caption: str = "") -> Message:
        return self._send(caption, "document", File(name, content))

    def send_photo(self, content: bytes, caption: str = "") -> Message:
        return self._send(caption, "photo", File("photo", content))

    def edit(self, message: Message, text: str) -> None:
        message.rewrite(parse(text), [], self._cloud.clock())
        self._cloud.deliver({"edited_message": self._cloud.describe(self.chat, message)})

    def press(self, message: Message, label: str) -> None:
        """Press the button with this label, or else the only one whose label contains it."""
        buttons = [button for button in message.buttons if button.data]
        matching = [button for button in buttons if button.text == label][:1] or [
            button for button in buttons if label in button.text
        ]
        if len(matching) != 1:
            raise LookupError(f"{len(matching)} buttons match {label!r} in message {message}")
        self.press_data(message, str(matching[0].data))

    def press_data(self, message: Message, data: str) -> None:
        """Press a button that may no longer be on the message, or never was."""
        shown = self._cloud.describe(self.chat, message)
        if message not in self.messages:
            shown = {"chat": self.chat.as_json(), "message_id": message.id, "date": 0}
        query = {
            "id": str(secrets.randbits(62)),
            "from": self.chat.user,
            "message": shown,
            "chat_instance": str(self.chat.id),
            "data": data,
        }
        self._cloud.deliver({"callback_query": query})

    def block(self) -> None:
        self._set_blocked(True)

    def unblock(self) -> None:
        self._set_blocked(False)

    async def wait_for(
        self,
        predicate: Callable[[], object],
        timeout: float = 10,  # noqa: ASYNC109 - a timeout from outside could not show the chat
    ) -> None:
        """Wait until the predicate holds. It is tried again after every call and update."""
        if not await self._cloud.changes.until(predicate, timeout):
            chat = "\n".join(map(repr, self.messages))
            raise TimeoutError(
                f"Still waiting after {timeout} s. {self.name}'s chat:\n{chat}\n"
                f"Toasts: {self.toasts}"
            )

    def _send(self, text: str, kind: Kind = "text", file: File | None = None) -> Message:
        if self.chat.blocked:
            raise ValueError("Unblock the bot before writing to it.")
        message = self._cloud.post(self.chat, parse(text), from_bot=False, kind=kind, file=file)
        self._cloud.deliver({"message": self._cloud.describe(self.chat, message)})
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
