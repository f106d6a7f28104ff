"""Deliver updates to a webhook as Telegram does: one at a time for each chat or presser."""

import asyncio
import contextlib
import itertools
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
        self._headers: dict[str, str] = {}
        self._turns = itertools.count()
        self._busy: dict[Hashable, asyncio.Task[None]] = {}
        self._session: aiohttp.ClientSession | None = None

    def set(self, params: Json) -> bool:
        if params["url"] and urlsplit(params["url"]).hostname != HOST:
            raise BadRequest(f"bad webhook: this Bot API delivers to {HOST} alone")
        self.url = params["url"]
        self._headers = {"X-Telegram-Bot-Api-Secret-Token": params.get("secret_token", "")}
        self._updates.allow(params.get("allowed_updates"))
        self.deliver()
        return True

    def info(self, _: Json) -> Json:
        waiting = len(self._updates)
        return {"url": self.url, "has_custom_certificate": False, "pending_update_count": waiting}

    def deliver(self) -> None:
        for update in self._updates.pending() if self.url else []:
            if (queue := _queue_of(update)) not in self._busy:
                self._busy[queue] = asyncio.create_task(self._insist(queue, update))

    async def _insist(self, queue: Hashable, update: Json) -> None:
        wait = 0.0
        while self.url and not await self._post(update):
            await asyncio.sleep(wait)
            wait = min(max(2 * wait, 1), self.longest_wait)
            if update not in self._updates.pending():
                break
        del self._busy[queue]
        self.deliver()

    async def _post(self, update: Json) -> bool:
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=limits.WEBHOOK_CONNECTIONS)
        )
        urls = self.servers or [self.url]
        url = urls[next(self._turns) % len(urls)]
        with contextlib.suppress(aiohttp.ClientError, TimeoutError):
            post = self._session.post(
                url, json=update, headers=self._headers, allow_redirects=False
            )
            async with post as response:
                if response.status // 100 == 2:
                    self._updates.remove(update)
                    return True
        return False

    async def aclose(self) -> None:
        self.url = ""
        for task in self._busy.values():
            task.cancel()
        await asyncio.gather(*self._busy.values(), return_exceptions=True)
        if self._session:
            await self._session.close()
