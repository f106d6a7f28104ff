import os
import shutil
from urllib.parse import urlsplit

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from bot.demo.api import LocalBotApi

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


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


@pytest.fixture
async def browser_page():
    """A tab in Chromium. A script error or a request to another host fails the test."""
    chromium = os.environ.get("CLOZEBOT_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no chromium on PATH, and CLOZEBOT_CHROMIUM is not set")
    faults = []

    def note_outside(request):
        if urlsplit(request.url).hostname != "127.0.0.1":
            faults.append(request.url)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = await browser.new_page(viewport={"width": 1280, "height": 860})
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("request", note_outside)
        expect.set_options(timeout=30_000)
        yield page
        await browser.close()
    assert faults == []
