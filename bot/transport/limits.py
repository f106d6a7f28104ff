"""How much one person may send. Past that, their updates are dropped and they are told."""

from functools import lru_cache

from bot.store.inbox import BATCH_SIZE, Entry
from bot.transport.allowance import Allowance
from engine.errors import InputError
from engine.sentences import sentence

# The longest text that a teacher may paste comes as about 30 messages.
MESSAGE_BURST = 100
UPLOAD_BURST, UPLOADS_PER_HOUR = 20, 60
TOLD_EVERY_SECONDS = 10

TOO_FAST = sentence("That is too fast for me. Wait a moment, then send the last one again.")
TOO_MANY_FILES = sentence("That is a lot of files. Wait a few minutes, then send this one again.")


class OverLimit(InputError):
    def __init__(self, reason: str, *, quiet: bool) -> None:
        super().__init__(reason)
        self.quiet = quiet


class Limits:
    def __init__(self, replies_per_second: float) -> None:
        # Each update gets a reply, so a chat's backlog would otherwise grow without end.
        self._messages = Allowance(replies_per_second, MESSAGE_BURST)
        self._uploads = Allowance(UPLOADS_PER_HOUR / 3600, UPLOAD_BURST)
        self._notices = Allowance(1 / TOLD_EVERY_SECONDS, 1)
        # An entry comes by again when its transaction is repeated, and must count once.
        self._once = lru_cache(10 * BATCH_SIZE)(self._count)

    def refusal(self, entry: Entry) -> OverLimit | None:
        if entry.sender_id is None or "my_chat_member" in entry.payload:
            return None
        message = entry.payload.get("message")
        is_file = isinstance(message, dict) and "document" in message
        return self._once(entry.id, entry.sender_id, entry.due_at.timestamp(), is_file)

    def _count(self, _entry_id: int, sender_id: int, at: float, is_file: bool) -> OverLimit | None:
        if not self._messages.take(sender_id, at):
            return OverLimit(TOO_FAST, quiet=not self._notices.take(sender_id, at))
        if is_file and not self._uploads.take(sender_id, at):
            return OverLimit(TOO_MANY_FILES, quiet=False)
        return None
