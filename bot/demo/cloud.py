"""What Telegram keeps for one bot, between its users' phones and the Bot API."""

import itertools
from collections import deque
from dataclasses import dataclass, field

from bot.demo.limits import Clock, Json
from bot.demo.markup import Formatted
from bot.demo.messages import File, Keyboard, Kind, Message
from bot.demo.updates import Changes, UpdateQueue

RECORD_LENGTH = 10_000


@dataclass
class Chat:
    """A user's private chat with the bot. It shares the user's id."""

    id: int
    first_name: str
    messages: list[Message] = field(default_factory=list)
    toasts: list[str] = field(default_factory=list)
    started: bool = False
    blocked: bool = False

    @property
    def user(self) -> Json:
        return {"id": self.id, "is_bot": False, "first_name": self.first_name}

    def as_json(self) -> Json:
        return {"id": self.id, "type": "private", "first_name": self.first_name}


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
        self.delivered: deque[Json] = deque(maxlen=RECORD_LENGTH)
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, File] = {}
        self.unanswered: dict[str, Press] = {}
        # Keyed by a chat's id, or by the type of a wider scope.
        self.menus: dict[int | str, list[Json]] = {}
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
        return self.delivered[-1]

    def post(
        self,
        chat: Chat,
        body: Formatted,
        *,
        from_bot: bool,
        keyboard: Keyboard | None = None,
        kind: Kind = "text",
        file: File | None = None,
    ) -> Message:
        message = Message(
            next(self._message_ids), from_bot, self.clock(), body, keyboard or [], kind, file
        )
        chat.messages.append(message)
        if file:
            self.files[file.id] = file
        return message

    def describe(self, chat: Chat, message: Message) -> Json:
        return message.as_json(chat.as_json(), self.bot if message.from_bot else chat.user)

    def menu(self, chat: Chat) -> list[Json]:
        """The commands of the narrowest scope that has any."""
        scopes: tuple[int | str, ...] = (chat.id, "all_private_chats", "default")
        return next((self.menus[scope] for scope in scopes if self.menus.get(scope)), [])
