"""A Bot API on this computer, with Telegram's limits and errors and phones to chat from."""

import asyncio
import contextlib
import json
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, Self

from aiohttp import web

from bot.demo import limits
from bot.demo.cloud import RECORD_LENGTH, Chat, Cloud
from bot.demo.group import Group
from bot.demo.limits import BadRequest, Clock, Json, Refusal
from bot.demo.messages import File
from bot.demo.methods import Methods
from bot.demo.phone import Phone
from bot.demo.serving import serving

DEFAULT_TOKEN = "1234567890:local-bot-api-token-with-no-secrets"
USERNAME = "clozebot_demo_bot"

# A form sends every value as text. These stay text even where they look like JSON.
_TEXT_PARAMS = {
    "text",
    "caption",
    "callback_query_id",
    "file_id",
    "document",
    "photo",
    "question",
    "explanation",
    "secret_token",
}


@dataclass(frozen=True)
class Call:
    method: str
    params: Json
    status: int
    reply: Json
    """The whole body: `ok`, with `result` or `description`."""


class LocalBotApi:
    """An async context manager that serves one bot on a free port."""

    def __init__(
        self, token: str = DEFAULT_TOKEN, *, rate_limits: bool = True, clock: Clock = time.time
    ) -> None:
        self.token = token
        self.username = USERNAME
        self.url = ""
        self.calls: deque[Call] = deque(maxlen=RECORD_LENGTH)
        self.cloud = Cloud(int(token.partition(":")[0]), USERNAME, clock)
        self.delivered = self.cloud.delivered
        self._methods = Methods(self.cloud, rate_limits=rate_limits)
        self._failures: dict[str, deque[Refusal]] = defaultdict(deque)
        self._unanswered: Counter[str] = Counter()
        self.watchers: list[Callable[[Call], None]] = []
        self._running = contextlib.AsyncExitStack()

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=limits.UPLOAD_BYTES + limits.MEGABYTE)
        app.router.add_route("*", "/bot{token}/{method}", self._serve_call)
        app.router.add_get("/file/bot{token}/documents/{file_id}", self._serve_file)
        self.url = await self._running.enter_async_context(serving(app))
        return self

    async def __aexit__(self, *_: object) -> None:
        self.cloud.updates.close()
        await self.cloud.webhook.aclose()
        await self._running.aclose()

    @property
    def unacknowledged(self) -> int:
        return len(self.cloud.updates)

    @property
    def polled(self) -> bool:
        """Whether a bot has started to ask for updates."""
        return self.cloud.updates.polls > 0

    def phone(self, user_id: int, first_name: str, language: str | None = None) -> Phone:
        chat = Chat(user_id, first_name, language)
        return Phone(self.cloud, self.cloud.chats.setdefault(user_id, chat))

    def group(self, chat_id: int, title: str) -> Group:
        """A group that the bot is in already."""
        if chat_id >= 0:
            raise ValueError("A group's id is negative.")
        chat = Chat(chat_id, title, started=True)
        return Group(self.cloud, self.cloud.chats.setdefault(chat_id, chat))

    def deliver(self, update: Json) -> Json:
        """Queue a raw update, and return it with its id. An id that it has already is kept."""
        return self.cloud.deliver(update)

    def fail_next(
        self, method: str, status: int, description: str = "", retry_after: int | None = None
    ) -> None:
        """Refuse the next call of this method. Used several times, refuse as many calls."""
        description = description or HTTPStatus(status).phrase
        self._failures[method].append(Refusal(status, description, retry_after))

    def hang_next(self, method: str) -> None:
        """Carry out the next call of this method, and never reply to it."""
        self._unanswered[method] += 1

    async def _serve_call(self, request: web.Request) -> web.Response:
        method = request.match_info["method"]
        params: Json = {}
        try:
            params = await _read_params(request)
            self._check_token(request)
            if self._failures.get(method):
                raise self._failures[method].popleft()
            status, reply = 200, {"ok": True, "result": await self._call(method, params)}
        except Refusal as refusal:
            status, reply = refusal.status, refusal.reply
        self.calls.append(call := Call(method, params, status, reply))
        for watch in self.watchers:
            watch(call)
        self.cloud.changes.announce()
        if self._unanswered[method]:
            self._unanswered[method] -= 1
            await asyncio.Future()  # Until the caller gives up.
        return web.json_response(reply, status=status)

    async def _call(self, method: str, params: Json) -> Any:
        try:
            return await self._methods.call(method, params)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise BadRequest(f"can't parse the parameters: {error!r}") from error

    async def _serve_file(self, request: web.Request) -> web.Response:
        file = self.cloud.files.get(request.match_info["file_id"])
        if request.match_info["token"] != self.token or file is None:
            return web.json_response(Refusal(404, "Not Found").reply, status=404)
        return web.Response(body=file.content)

    def _check_token(self, request: web.Request) -> None:
        token = request.match_info["token"]
        if ":" not in token:
            raise Refusal(404, "Not Found")
        if token != self.token:
            raise Refusal(401, "Unauthorized")


async def _read_params(request: web.Request) -> Json:
    """The parameters as JSON would give them, however they were sent."""
    try:
        if request.content_type == "application/json" and request.can_read_body:
            return dict(await request.json())
        form = {**request.query, **await request.post()}
    except web.HTTPRequestEntityTooLarge:
        raise Refusal(413, "Request Entity Too Large") from None
    except (TypeError, ValueError):
        raise BadRequest("can't parse the request's body") from None
    params = {name: _read_value(name, value) for name, value in form.items()}
    for name in ("document", "photo"):
        if str(params.get(name)).startswith("attach://"):
            params[name] = params.pop(params[name].removeprefix("attach://"), None)
    return params


def _read_value(name: str, value: str | bytes | bytearray | web.FileField) -> Any:
    if isinstance(value, web.FileField):
        with value.file:
            return File(value.filename, value.file.read())
    text = value if isinstance(value, str) else value.decode(errors="replace")
    if name not in _TEXT_PARAMS:
        with contextlib.suppress(ValueError):
            return json.loads(text)
    return text
