"""The demo's page, and the requests with which it reads and works the phones."""

import contextlib
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.demo import limits
from bot.demo.api import LocalBotApi
from bot.demo.guide import STAGES, next_step
from bot.demo.messages import File
from bot.demo.serving import HOST
from bot.demo.view import phone_view

TEACHER_ID = 1001
_USERS = {TEACHER_ID: "Teacher", 1002: "Learner A", 1003: "Learner B"}

_STATIC = Path(__file__).with_name("static")
_POLL_SECONDS = 25
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Page:
    def __init__(self, api: LocalBotApi) -> None:
        self._api = api
        self.phones = [api.phone(user_id, name) for user_id, name in _USERS.items()]

    def application(self) -> web.Application:
        app = web.Application(middlewares=[_own_page_only], client_max_size=limits.UPLOAD_BYTES)
        app.router.add_get("/", self._index)
        app.router.add_static("/static", _STATIC)
        app.router.add_get("/state", self._state)
        app.router.add_get("/files/{id}", self._download)
        app.router.add_post("/phones/{phone:[0-2]}/text", self._send_text)
        app.router.add_post("/phones/{phone:[0-2]}/press", self._press)
        app.router.add_post("/phones/{phone:[0-2]}/file", self._send_file)
        return app

    async def _index(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(_STATIC / "index.html")

    async def _state(self, request: web.Request) -> web.Response:
        """Answer once the state differs from the version that the page has seen."""
        changes, seen = self._api.cloud.changes, request.query.get("seen")
        await changes.until(lambda: str(changes.count) != seen, _POLL_SECONDS)
        return web.json_response(
            {
                "version": changes.count,
                "username": self._api.username,
                "online": self._api.polled,
                "phones": [phone_view(phone) for phone in self.phones],
                "stages": STAGES,
                "step": asdict(next_step(*self.phones)),
            }
        )

    async def _download(self, request: web.Request) -> web.Response:
        file = self._api.cloud.files.get(request.match_info["id"])
        if file is None:
            raise web.HTTPNotFound
        if file.picture_type:
            return web.Response(body=file.content, content_type=file.picture_type)
        # Saved, never shown: a file could be a page with a script in it.
        saved_as = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(body=file.content, headers={"Content-Disposition": saved_as})

    async def _send_text(self, request: web.Request) -> web.Response:
        with _refusing_bad_input():
            self.phones[int(request.match_info["phone"])].send(await request.text())
        return web.Response(status=204)

    async def _press(self, request: web.Request) -> web.Response:
        phone = self.phones[int(request.match_info["phone"])]
        with _refusing_bad_input():
            messages = {str(message.id): message for message in phone.messages}
            phone.press_data(messages[request.query["message"]], await request.text())
        return web.Response(status=204)

    async def _send_file(self, request: web.Request) -> web.Response:
        phone = self.phones[int(request.match_info["phone"])]
        with _refusing_bad_input():
            file = File(request.query["name"], await request.read())
        caption = request.query.get("caption", "")
        if file.picture_type:
            phone.send_photo(file.content, caption)
        else:
            phone.send_file(file.name, file.content, caption)
        return web.Response(status=204)


@contextlib.contextmanager
def _refusing_bad_input() -> Iterator[None]:
    try:
        yield
    except web.HTTPRequestEntityTooLarge:
        megabytes = limits.UPLOAD_BYTES // limits.MEGABYTE
        raise web.HTTPBadRequest(text=f"The demo takes files of up to {megabytes} MB.") from None
    except (LookupError, ValueError):
        raise web.HTTPBadRequest(text="That could not be sent.") from None


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keep out other sites that the browser has open, even under a name that resolves here."""
    # Any port will do, so that the page can be reached through a tunnel.
    local = request.host.partition(":")[0] in (HOST, "localhost")
    own = f"http://{request.host}"
    if not local or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text=f"The demo answers only its own page, on {HOST}.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response
