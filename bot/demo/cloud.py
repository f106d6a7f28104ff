"""What Telegram keeps for one bot, between its users' phones and the Bot API."""

import itertools
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from bot.demo.limits import Clock, Json
from bot.demo.markup import Formatted
from bot.demo.messages import File, Message
from bot.demo.updates import Changes, UpdateQueue
from bot.demo.webhook import Webhook

RECORD_LENGTH = 10_000


@dataclass
class Chat:
    """A group, whose id is negative, or a user's private chat, which shares the user's id."""

    id: int
    name: str
    language: str | None = None
    messages: list[Message] = field(default_factory=list)
    toasts: list[str] = field(default_factory=list)
    started: bool = False
    blocked: bool = False
    moved_to: int | None = None

    @property
    def is_group(self) -> bool:
        return self.id < 0

    @property
    def user(self) -> Json:
        language = {"language_code": self.language} if self.language else {}
        return {"id": self.id, "is_bot": False, "first_name": self.name, **language}

    def as_json(self) -> Json:
        if self.is_group:
            return {"id": self.id, "type": "supergroup", "title": self.name}
        return {"id": self.id, "type": "private", "first_name": self.name}


@dataclass(frozen=True)
class Press:
    chat: Chat
    time: float


class Cloud:
    def __init__(self, bot_id: int, username: str, clock: Clock) -> None:
        self.bot = {"id": bot_id, "is_bot": True, "first_name": "clozebot", "username": username}
        self.clock = clock
        self.changes = Changes()
        self.updates = UpdateQueue(clock, self.changes)
        self.webhook = Webhook(self.updates)
        self.delivered: deque[Json] = deque(maxlen=RECORD_LENGTH)
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, File] = {}
        self.unanswered: dict[str, Press] = {}
        # Keyed by a chat's id or the type of a wider scope, and by language.
        self.menus: dict[tuple[int | str, str], list[Json]] = {}
        self._message_ids = itertools.count(1)

    def deliver(self, update: Json) -> Json:
        """Queue an update, and give the bot the right to reply that comes with it."""
        match update:
            case {"message": {"chat": {"id": int(chat_id)}}} if chat_id in self.chats:
                self.chats[chat_id].started = True
            case {"callback_query": {"id": str(query), "from": {"id": int(user)}}}:
                if user in self.chats:
                    self.unanswered[query] = Press(self.chats[user], self.clock())
        self.delivered.append(self.updates.put(update))
        self.webhook.deliver(self.delivered[-1])
        return self.delivered[-1]

    def post(self, chat: Chat, sender: Json, body: Formatted, **parts: Any) -> Message:
        """Add a message to the chat. `parts` are its keyboard, file or poll."""
        message = Message(next(self._message_ids), sender, self.clock(), body, **parts)
        chat.messages.append(message)
        if message.file:
            self.files[message.file.id] = message.file
        return message

    def menu(self, chat: Chat) -> list[Json]:
        """The commands of the narrowest scope that has any, in the user's language if it can."""
        kind = "all_group_chats" if chat.is_group else "all_private_chats"
        scopes: tuple[int | str, ...] = (chat.id, kind, "default")
        keys = itertools.product(scopes, ((chat.language or "")[:2], ""))
        return next((self.menus[key] for key in keys if self.menus.get(key)), [])
