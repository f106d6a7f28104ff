"""A group chat, in which the bot has Telegram's default privacy mode."""

import re

from bot.demo.cloud import Chat
from bot.demo.markup import parse
from bot.demo.messages import Message
from bot.demo.phone import Phone
from bot.demo.window import Window

_COMMAND = re.compile(r"/\w+(?:@(\w+))?")
_ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}


class Group(Window):
    def send(self, phone: Phone, text: str, *, anonymously: bool = False) -> Message:
        """The bot is told only of commands, and not of those for another bot."""
        message = self._cloud.post(self.chat, phone.chat.user, parse(text))
        command = _COMMAND.match(message.text)
        if command and command[1] in (None, self._cloud.bot["username"]):
            shown = message.as_json(self.chat.as_json())
            if anonymously:
                shown |= {"from": _ANONYMOUS_ADMIN, "sender_chat": self.chat.as_json()}
            self._cloud.deliver({"message": shown})
        return message

    def press(self, phone: Phone, message: Message, label: str) -> None:
        """The toast appears on that phone."""
        self.press_data(phone, message, message.data_of(label))

    def press_data(self, phone: Phone, message: Message, data: str) -> None:
        self._press(phone.chat.user, message, data)

    def become_supergroup(self, new_id: int, *, tell_bot: bool = True) -> "Group":
        self.chat.moved_to = new_id
        self._cloud.chats[new_id] = moved = Chat(new_id, self.name, started=True)
        if tell_bot:
            notice = {
                "message_id": 0,
                "date": int(self._cloud.clock()),
                "chat": self.chat.as_json(),
            }
            self._cloud.deliver({"message": notice | {"migrate_to_chat_id": new_id}})
        return Group(self._cloud, moved)

    def vote(self, message: Message, option: int) -> None:
        """One more member votes. The bot learns the new totals, and not who it was."""
        if message.poll is None:
            raise ValueError(f"There is no poll in message {message}")
        message.poll.votes[option] += 1
        self._cloud.deliver({"poll": message.poll.as_json()})
