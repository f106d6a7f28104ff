import aiohttp
import pytest

from bot.demo.api import LocalBotApi


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def api(clock):
    async with LocalBotApi(clock=clock) as api:
        yield api


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
def call(api, http):
    """Call a method as a bot would. Gives the result, or the status and text of a refusal."""

    async def call(method, **params):
        async with http.post(f"{api.url}/bot{api.token}/{method}", json=params) as response:
            reply = await response.json()
        return reply["result"] if reply["ok"] else f"{response.status} {reply['description']}"

    return call


@pytest.fixture
def phone(api):
    """User 7, who has started the bot."""
    phone = api.phone(7, "Learner")
    phone.send("/start")
    return phone


@pytest.fixture
def png():
    """One transparent pixel."""
    return bytes.fromhex(
        "89504e470d0a1a0a0000000d4948445200000001000000010806000000"
        "1f15c4890000000b49444154789c6360000200000500017a5eab3f0000000049454e44ae426082"
    )
