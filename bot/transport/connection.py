"""Sign in to the Bot API."""

import asyncio
import re
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import islice

from telegram import Bot
from telegram.error import InvalidToken, NetworkError, RetryAfter, TelegramError

from bot.settings import Settings
from bot.transport.backend import AiohttpBackend
from bot.transport.retry import TOKEN_REFUSED, delays, wait_after
from engine.errors import SetupError

TRIES = 6


def checked_token(settings: Settings) -> str:
    token = settings.token.get_secret_value().strip()
    if not token:
        raise SetupError(
            "CLOZEBOT_TOKEN is not set. Get a token from @BotFather and put it in .env."
        )
    if not re.fullmatch(r"[0-9]+:[\w-]+", token, re.ASCII):
        raise SetupError("CLOZEBOT_TOKEN is not a bot token. Copy it again from @BotFather.")
    return token


async def _sign_in(bot: Bot) -> None:
    """A machine that has just started may not have its network yet."""
    for delay in islice(delays(), TRIES - 1):
        try:
            await bot.initialize()
            return
        except (NetworkError, RetryAfter) as error:
            await asyncio.sleep(wait_after("signing in", error, delay))
    await bot.initialize()


@asynccontextmanager
async def connect(settings: Settings) -> AsyncIterator[Bot]:
    token = checked_token(settings)
    # Calls and updates are stored as JSON, so they go through `do_api_request` on purpose.
    warnings.filterwarnings("ignore", "Please use 'Bot")
    # Lets `RetryAfter.retry_after` be read under either of its two types.
    warnings.filterwarnings("ignore", ".*attribute `retry_after` will be of type")
    root = str(settings.api_url).rstrip("/")
    async with AiohttpBackend(root, settings.api_timeout_seconds) as backend:
        bot = Bot(
            token, f"{root}/bot", f"{root}/file/bot", request=backend, get_updates_request=backend
        )
        try:
            await _sign_in(bot)
        except InvalidToken:
            raise SetupError(TOKEN_REFUSED) from None  # The library's message quotes the token.
        except TelegramError as error:
            raise SetupError(
                f"The Bot API at {settings.api_url.host}:{settings.api_url.port} does not answer "
                f"({error}). Check the network and CLOZEBOT_API_URL."
            ) from None
        yield bot
