"""A chat as a Telegram client shows it."""

import secrets
from collections.abc import Callable

from bot.demo.cloud import Chat, Cloud
from bot.demo.limits import Json
from bot.demo.messages import Message


class Window:
    def __init__(self, cloud: Cloud, chat: Chat) -> None:
        self._cloud = cloud
        self.chat = chat
        self.name = chat.name
        self.messages = chat.messages

    @property
    def received(self) -> list[Message]:
        return [message for message in self.messages if message.from_bot]

    @property
    def sent(self) -> list[Message]:
        return [message for message in self.messages if not message.from_bot]

    @property
    def last(self) -> Message:
        """The bot's latest message; an empty one before the first, so that it can be awaited."""
        from_bot = (message for message in reversed(self.messages) if message.from_bot)
        return next(from_bot, Message(id=0, sender=self._cloud.bot, date=0))

    @property
    def menu(self) -> list[Json]:
        return self._cloud.menu(self.chat)

    @property
    def commands(self) -> list[str]:
        return [entry["command"] for entry in self.menu]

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
                f"Toasts: {self.chat.toasts}"
            )

    def _press(self, user: Json, message: Message, data: str) -> None:
        shown = message.as_json(self.chat.as_json())
        if message not in self.messages:
            shown = {"chat": self.chat.as_json(), "message_id": message.id, "date": 0}
        query = {
            "id": str(secrets.randbits(62)),
            "from": user,
            "message": shown,
            "chat_instance": str(self.chat.id),
            "data": data,
        }
        self._cloud.deliver({"callback_query": query})
