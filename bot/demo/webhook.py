"""Deliver updates to a webhook as Telegram does: one at a time for each chat or presser."""

import asyncio
import contextlib
import itertools
import time
from collections import deque
from collections.abc import Hashable
from urllib.parse import urlsplit

import aiohttp

from bot.demo import limits
from bot.demo.limits import BadRequest, Json
from bot.demo.serving import HOST
from bot.demo.updates import UpdateQueue


def _queue_of(update: Json) -> Hashable:
    match update:
        case {"message": {"chat": {"id": int(chat_id)}}}:
            return "chat", chat_id
        case {"callback_query": {"from": {"id": int(user_id)}}}:
            return "presses", user_id
    return "other"


class Webhook:
    def __init__(self, updates: UpdateQueue) -> None:
        self._updates = updates
        self.url = ""
        # Stands for a load balancer: if there are any, they take turns in place of `url`.
        self.servers: list[str] = []
        self.longest_wait = limits.WEBHOOK_RETRY_SECONDS
        self._connections = limits.WEBHOOK_CONNECTIONS
        self._last_error: Json = {}
        self._headers: dict[str, str] = {}
        self._turns = itertools.count()
        self._busy: dict[Hashable, asyncio.Task[None]] = {}
        self._lines: dict[Hashable, deque[Json]] = {}
        self._session: aiohttp.ClientSession | None = None

    def set(self, params: Json) -> bool:
        if params["url"] and urlsplit(params["url"]).hostname != HOST:
            raise BadRequest(f"bad webhook: this Bot API delivers to {HOST} alone")
        self.url = params["url"]
        self._headers = {"X-Telegram-Bot-Api-Secret-Token": params.get("secret_token", "")}
        self._connections = params.get("max_connections", limits.WEBHOOK_CONNECTIONS)
        self._updates.allow(params.get("allowed_updates"))
        for update in self._updates.pending():
            self.deliver(update)
        return True

    def info(self, _: Json) -> Json:
        state = {"url": self.url, "pending_update_count": len(self._updates)}
        return state | {"has_custom_certificate": False} | self._last_error

    def deliver(self, update: Json) -> None:
        if self.url:
            queue = _queue_of(update)
            self._lines.setdefault(queue, deque()).append(update)
            if queue not in self._busy:
                self._busy[queue] = asyncio.create_task(self._serve(queue))

    async def _serve(self, queue: Hashable) -> None:
        line = self._lines[queue]
        while line:
            update, wait = line.popleft(), 0.0
            while self.url and update in self._updates and not await self._post(update):
                await asyncio.sleep(wait)
                wait = min(max(2 * wait, 1), self.longest_wait)
        del self._busy[queue], self._lines[queue]

    async def _post(self, update: Json) -> bool:
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=self._connections)
        )
        urls = self.servers or [self.url]
        url = urls[next(self._turns) % len(urls)]
        fault = "Connection failed"
        with contextlib.suppress(aiohttp.ClientError, TimeoutError):
            post = self._session.post(
                url, json=update, headers=self._headers, allow_redirects=False
            )
            async with post as response:
                if response.status // 100 == 2:
                    self._updates.remove(update)
                    return True
                fault = f"Wrong response from the webhook: {response.status} {response.reason}"
        self._last_error = {"last_error_date": int(time.time()), "last_error_message": fault}
        return False

    async def aclose(self) -> None:
        self.url = ""
        for task in self._busy.values():
            task.cancel()
        await asyncio.gather(*self._busy.values(), return_exceptions=True)
        if self._session:
            await self._session.close()
