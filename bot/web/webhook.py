"""Telegram's webhook. It answers 200 only for an update that is committed."""

import asyncio
import hmac
import json
import time

from aiohttp import web

from bot.store.inbox import is_id
from bot.transport.receiver import Receiver
from bot.transport.retry import failing, is_passing, wait_after

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
MAX_UPDATE_BYTES = 2**20
RETRY_SECONDS = 1
UNWELL_SECONDS = 20
STEP = "storing updates"


def application(receiver: Receiver, secret: str) -> web.Application:
    async def receive(request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "")
        if not (given.isascii() and hmac.compare_digest(given, secret)):
            raise web.HTTPForbidden
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            update = None
        if not (isinstance(update, dict) and is_id(update.get("update_id"))):
            raise web.HTTPBadRequest(text="That is no update.")
        try:
            await receiver.take([update])
        except Exception as error:
            if not is_passing(error):
                raise
            if STEP not in failing:
                failing[STEP] = time.monotonic()
                # A load balancer sends an unhealthy bot no update that could clear the mark.
                asyncio.get_running_loop().call_later(UNWELL_SECONDS, failing.pop, STEP, None)
            wait_after(STEP, error, RETRY_SECONDS)
            raise web.HTTPServiceUnavailable(headers={"Retry-After": str(RETRY_SECONDS)}) from None
        failing.pop(STEP, None)
        return web.Response()

    app = web.Application(client_max_size=MAX_UPDATE_BYTES)
    # Any path, as the proxy in front may or may not pass on that of CLOZEBOT_WEBHOOK_URL.
    app.router.add_post("/{path:.*}", receive)
    return app
