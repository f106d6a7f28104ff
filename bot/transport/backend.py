"""python-telegram-bot's requests over aiohttp, which takes a fraction of httpx's CPU."""

from http import HTTPStatus

import aiohttp
from telegram.error import BadRequest, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

TIMEOUT_SECONDS = 15.0


def _form(request: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request.json_parameters, quote_fields=False)
    for field, (name, content, media_type) in request.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=media_type)
    return form


class AiohttpBackend(BaseRequest):
    def __init__(self) -> None:
        self._session = aiohttp.ClientSession(trust_env=True)

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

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
            sock_connect=TIMEOUT_SECONDS,
            sock_read=read_timeout if isinstance(read_timeout, int | float) else TIMEOUT_SECONDS,
        )
        form = _form(request_data) if request_data else None
        try:
            async with self._session.request(method, url, data=form, timeout=timeout) as response:
                if response.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                    raise BadRequest("Request too large")  # Final, unlike other odd statuses.
                return response.status, await response.read()
        # aiohttp's errors can quote the URL, and the URL holds the token.
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None
