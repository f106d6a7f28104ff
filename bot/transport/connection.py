"""Sign in to the Bot API."""

import re
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from bot.settings import Settings
from bot.transport.backend import AiohttpBackend
from engine.errors import SetupError

TOKEN_REFUSED = "Telegram refused CLOZEBOT_TOKEN. Copy it again from @BotFather."


def checked_token(settings: Settings) -> str:
    token = settings.token.get_secret_value().strip()
    if not token:
        raise SetupError(
            "CLOZEBOT_TOKEN is not set. Get a token from @BotFather and put it in .env."
        )
    if not re.fullmatch(r"[0-9]+:[\w-]+", token, re.ASCII):
        raise SetupError("CLOZEBOT_TOKEN is not a bot token. Copy it again from @BotFather.")
    return token


@asynccontextmanager
async def connect(settings: Settings) -> AsyncIterator[Bot]:
    token = checked_token(settings)
    # Calls and updates are stored as JSON, so they go through `do_api_request` on purpose.
    warnings.filterwarnings("ignore", "Please use 'Bot")
    # Lets `RetryAfter.retry_after` be read under either of its two types.
    warnings.filterwarnings("ignore", ".*attribute `retry_after` will be of type")
    root = str(settings.api_url).rstrip("/")
    async with AiohttpBackend() as backend:
        bot = Bot(
            token, f"{root}/bot", f"{root}/file/bot", request=backend, get_updates_request=backend
        )
        try:
            await bot.initialize()
            await bot.delete_webhook()
        except InvalidToken:
            raise SetupError(TOKEN_REFUSED) from None  # The library's message quotes the token.
        except TelegramError as error:
            raise SetupError(
                f"The Bot API at {settings.api_url.host} does not answer ({error}). "
                "Check the network and CLOZEBOT_API_URL."
            ) from None
        yield bot
