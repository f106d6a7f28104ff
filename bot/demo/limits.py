"""What Telegram refuses, and how it says so."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
Clock = Callable[[], float]

MEGABYTE = 1024 * 1024

TEXT_LENGTH = 4096
CAPTION_LENGTH = 1024
MARKUP_BYTES = 32_768
ENTITIES = 100
TOAST_LENGTH = 200
CALLBACK_DATA_BYTES = 64
BUTTONS = 100
BUTTONS_IN_A_ROW = 8
MENU_COMMANDS = 100
COMMAND_DESCRIPTION_LENGTH = 256
POLL_QUESTION_LENGTH = 300
POLL_OPTIONS = 12
POLL_OPTION_LENGTH = 100
EXPLANATION_LENGTH = 200
EXPLANATION_LINE_FEEDS = 2
UPDATES_PER_POLL = 100
WEBHOOK_CONNECTIONS = 40
WEBHOOK_RETRY_SECONDS = 60.0
DOWNLOAD_BYTES = 20 * MEGABYTE
UPLOAD_BYTES = 50 * MEGABYTE
PHOTO_BYTES = 10 * MEGABYTE

PRESS_KEPT_SECONDS = 150
UPDATE_KEPT_SECONDS = 24 * 3600
PRESS_ANSWERABLE_SECONDS = 15
DELETABLE_SECONDS = 48 * 3600

MESSAGES_PER_SECOND = 30
CHAT_MESSAGES_PER_SECOND = 1
CHAT_BURST = 10
GROUP_MESSAGES_PER_MINUTE = 20


class Refusal(Exception):
    """An error reply of the Bot API."""

    def __init__(self, status: int, description: str, retry_after: int | None = None) -> None:
        super().__init__(description)
        self.status = status
        self.reply: Json = {"ok": False, "error_code": status, "description": description}
        if retry_after is not None:
            self.reply["parameters"] = {"retry_after": retry_after}


class Migrated(Refusal):
    def __init__(self, new_id: int) -> None:
        super().__init__(400, "Bad Request: group chat was upgraded to a supergroup chat")
        self.reply["parameters"] = {"migrate_to_chat_id": new_id}


class BadRequest(Refusal):
    def __init__(self, reason: str) -> None:
        super().__init__(400, f"Bad Request: {reason}")


def utf16_length(text: str) -> int:
    """Telegram's unit for entity offsets, and the stricter reading of its length limits."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@dataclass
class _Bucket:
    per_second: float
    size: float
    used: float = 0
    checked: float = 0

    def seconds_until_room(self, now: float) -> float:
        self.used = max(0, self.used - (now - self.checked) * self.per_second)
        self.checked = now
        return (self.used + 1 - self.size) / self.per_second


class FloodControl:
    """Counts sent and edited messages, overall and in each chat."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._overall = _Bucket(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND)
        self._chats: dict[int, _Bucket] = {}

    def admit(self, chat_id: int, *, is_group: bool) -> None:
        now = self._clock()
        if is_group:
            fresh = _Bucket(GROUP_MESSAGES_PER_MINUTE / 60, GROUP_MESSAGES_PER_MINUTE)
        else:
            fresh = _Bucket(CHAT_MESSAGES_PER_SECOND, CHAT_BURST)
        buckets = (self._overall, self._chats.setdefault(chat_id, fresh))
        wait = math.ceil(max(bucket.seconds_until_room(now) for bucket in buckets))
        if wait > 0:
            raise Refusal(429, f"Too Many Requests: retry after {wait}", wait)
        for bucket in buckets:
            bucket.used += 1
