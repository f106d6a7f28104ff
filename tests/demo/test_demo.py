"""`clozebot demo` as a user runs it, with the real bot and models."""

import asyncio
import os
import re
import shutil
import signal
import socket
import sys
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from bot.demo.launch import run_demo
from engine.errors import SetupError

WRITING_MILLISECONDS = 400_000


@pytest.fixture
async def demo(tmp_path):
    """Started beside the settings of the user's own bot, which it must not use."""
    (tmp_path / ".env").write_text("CLOZEBOT_MESSAGES_PER_SECOND=nonsense\n")
    (tmp_path / "temporary").mkdir()
    own = {"CLOZEBOT_TAP_GUARD_SECONDS": "nonsense", "TMPDIR": str(tmp_path / "temporary")}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo"),
        cwd=tmp_path,
        env=os.environ | own,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        announced = (await process.stdout.readline()).decode()
        address = re.search(r"http://127\.0\.0\.1:\d+", announced)[0]
        yield SimpleNamespace(process=process, address=address, temporary=tmp_path / "temporary")
    finally:
        if process.returncode is None:
            process.terminate()
        await process.communicate()


async def test_the_suggested_steps_lead_through_a_whole_lesson(demo, browser_page):
    page = browser_page
    await page.goto(demo.address)
    teacher, learner = (page.get_by_role("region", name=name) for name in ("Teacher", "Learner A"))

    async def follow(*labels, milliseconds=60_000):
        for label in labels:
            await page.locator("#guide").get_by_text(label).click(timeout=milliseconds)

    await follow("Make class 8a", "Open the link", "Type the names", "Paste the sample")
    await follow("Push it to the class", milliseconds=WRITING_MILLISECONDS)
    await learner.get_by_role("button", name="Start").click()
    await expect(learner.locator(".text").last).to_contain_text("____")
    await follow("Answer for me", "Show the results")
    results = teacher.locator(".text").last
    await expect(results).to_contain_text("2 of 2 learners finished")
    await expect(teacher.locator(".from-bot img")).not_to_have_js_property("naturalWidth", 0)

    await follow("Try a word list", "Push it to the class", "Answer for me")
    await follow("Ask the teacher", "Review it", "Accept it", "Show the results")
    await expect(results).to_contain_text(re.compile("Animals.* 2 of 2 learners finished"))
    await expect(results).to_contain_text("✅ lady beetle: 1 (50%)")
    await expect(results).to_contain_text("❌ the cat: 1 (50%)")
    await expect(page.locator("#advice")).to_contain_text("of your own")

    demo.process.send_signal(signal.SIGINT)
    assert await demo.process.wait() == 0
    await expect(page.locator("#advice")).to_contain_text("The demo has stopped")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
async def test_stopping_leaves_no_database_behind(demo, http, stop):
    state = {"online": False, "version": None}
    while not state["online"]:
        state = await (await http.get(f"{demo.address}/state?seen={state['version']}")).json()
    assert list(demo.temporary.glob("*/demo.db"))
    demo.process.send_signal(stop)
    assert await demo.process.wait() == 0
    assert not list(demo.temporary.glob("clozebot-demo-*"))


async def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SetupError, match=f"Port {port} is taken"):
            await run_demo(port, print)


async def test_the_demo_says_so_when_the_bot_dies(monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    with pytest.raises(SetupError, match="The bot stopped with status 1"):
        await run_demo(0, print)
