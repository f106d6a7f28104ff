"""python-telegram-bot's requests over aiohttp, which takes a fraction of httpx's CPU."""

from http import HTTPStatus
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram.error import BadRequest, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData


def _form(request: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request.json_parameters, quote_fields=False)
    for field, (name, content, media_type) in request.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=media_type)
    return form


class AiohttpBackend(BaseRequest):
    def __init__(self, root: str, timeout: float) -> None:
        # aiohttp's `trust_env` would look the proxy up again for each call, in a thread.
        address = urlsplit(root)
        proxy = None if proxy_bypass(address.hostname or "") else getproxies().get(address.scheme)
        self._session = aiohttp.ClientSession(proxy=proxy, cookie_jar=aiohttp.DummyCookieJar())
        self._timeout = timeout

    @property
    def read_timeout(self) -> float:
        return self._timeout

    async def initialize(self) -> None:
        """The session connects on first use."""

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        timeout = aiohttp.ClientTimeout(
            sock_connect=self._timeout,
            sock_read=read_timeout if isinstance(read_timeout, int | float) else self._timeout,
        )
        form = _form(request_data) if request_data and request_data.contains_files else None
        body = request_data.parameters if request_data and not form else None
        try:
            async with self._session.request(
                method, url, data=form, json=body, timeout=timeout
            ) as response:
                if response.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                    raise BadRequest("Request too large")  # Final, unlike other odd statuses.
                if method == "POST" and response.content_type != "application/json":
                    raise NetworkError(f"HTTP {response.status} with no Bot API reply")
                return response.status, await response.read()
        # aiohttp's errors can quote the URL, and the URL holds the token.
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None
