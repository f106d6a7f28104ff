"""Install the last commit as a stranger would, with empty caches, and use it with no network.

    python -m benchmarks.install [clone] [wheel] [git] [--python python3.15]

Linux only: each installation is tried in a network namespace that has nothing but loopback.
"""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.timing import CHECKOUT
from bot.demo.api import LocalBotApi
from bot.demo.messages import Message
from bot.demo.phone import Phone

WAYS = ("clone", "wheel", "git")
SAMPLE = CHECKOUT / "bot" / "demo" / "sample.txt"
QUESTIONS = 5
TEACHER, LEARNER = 1, 2
PATIENCE = 300
OFFLINE = ("unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "-")


def install(way: str, python: str, home: Path, environment: dict[str, str]) -> Path:
    """Up to where the demo could start. Returns the `clozebot` command."""

    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=home, env=environment, stdout=sys.stderr, check=True)

    if way == "clone":
        run("git", "clone", CHECKOUT, "clozebot")
        run("make", "-C", "clozebot", "setup", f"PYTHON={python}")
        return home / "clozebot/.venv/bin/clozebot"
    run(python, "-m", "venv", "venv")
    source = f"git+{CHECKOUT.as_uri()}"
    if way == "wheel":
        run("venv/bin/pip", "wheel", "--no-deps", source)
        (source,) = map(str, home.glob("*.whl"))
    run("venv/bin/pip", "install", source)
    run("venv/bin/clozebot", "setup")
    return home / "venv/bin/clozebot"


def measure(way: str, python: str) -> str:
    with TemporaryDirectory() as folder:
        home = Path(folder)
        own = re.compile("CLOZEBOT_|XDG_|HF_HOME|PYTHONPATH|VIRTUAL_ENV")
        environment = {name: value for name, value in os.environ.items() if not own.match(name)}
        environment |= {"HOME": folder, "PIP_NO_CACHE_DIR": "1"}
        began = time.perf_counter()
        clozebot = install(way, python, home, environment)
        ready = time.perf_counter()
        subprocess.run([clozebot, "setup", "--judge"], cwd=home, env=environment, check=True)
        judge = time.perf_counter() - ready
        trial = [*OFFLINE, sys.executable, "-m", "benchmarks.install", "--try", clozebot]
        subprocess.run(trial, cwd=CHECKOUT, env=environment, check=True)
        packages, everything = megabytes(clozebot.parents[1]), megabytes(home)
        version = subprocess.check_output([python, "--version"], text=True).split()[1]
        cells = f"{ready - began:.0f} s", f"{judge:.0f} s", f"{packages} MB", f"{everything} MB"
        return f"| {way} | {version} | {' | '.join(cells)} |"


def megabytes(folder: Path) -> int:
    return int(subprocess.check_output(["du", "-sm", folder]).split()[0])


@asynccontextmanager
async def running(*command: str, **settings: str) -> AsyncIterator[asyncio.StreamReader]:
    process = await asyncio.create_subprocess_exec(
        *command, cwd=Path.home(), env=os.environ | settings, stdout=subprocess.PIPE
    )
    try:
        assert process.stdout
        yield process.stdout
    finally:
        process.terminate()
        await process.wait()


def try_quiz(clozebot: str) -> None:
    command = [clozebot, "quiz", str(SAMPLE), "--count", str(QUESTIONS), "--json"]
    lines = subprocess.check_output(command, cwd=Path.home()).splitlines()
    assert [len(json.loads(line)["distractors"]) for line in lines] == [3] * QUESTIONS


async def try_demo(clozebot: str) -> None:
    async with running(clozebot, "demo") as output, asyncio.timeout(PATIENCE):
        (address,) = re.findall(r"http://\S+", (await output.readline()).decode())
        async with aiohttp.ClientSession(address, raise_for_status=True) as browser:
            for path in ("/", "/static/page.js"):
                assert await (await browser.get(path)).text()
            await browser.post("/phones/0/text", data="/newclass Explorers")
            while "?start=" not in await (await browser.get("/state")).text():  # noqa: ASYNC110
                await asyncio.sleep(0.2)


async def reply(phone: Phone, phrase: str) -> Message:
    await phone.wait_for(lambda: phrase in phone.last.text, PATIENCE)
    return phone.last


async def try_lesson(clozebot: str) -> None:
    """A new database, both kinds of model, the German catalogue and the report page."""
    async with LocalBotApi() as api:
        teacher, learner = api.phone(TEACHER, "Teacher"), api.phone(LEARNER, "Learner", "de")
        settings = {"TOKEN": api.token, "API_URL": api.url, "TEACHERS": str(TEACHER)}
        async with running(clozebot, "run", **{f"CLOZEBOT_{k}": v for k, v in settings.items()}):
            teacher.send("/newclass Explorers")
            (code,) = re.findall(r"start=(\w+)", (await reply(teacher, "?start=")).text)
            teacher.send(f"/cloze Reading\n{SAMPLE.read_text('utf-8')}")
            await reply(teacher, "____")
            teacher.send("/vocab Home\nder Teppich = the carpet")
            await reply(teacher, "carpet")
            learner.send(f"/start {code}")
            await reply(learner, "Name")
            learner.send("Learner")
            await reply(learner, "Willkommen")
            teacher.send("/push Home to Explorers")
            work = await reply(learner, "Home")
            learner.press(work, "Start")
            await reply(learner, "Teppich")
            learner.send("the window")
            await learner.wait_for(lambda: any("carpet" in m.text for m in learner.received))
            teacher.send("/stats Home")
            teacher.press(await reply(teacher, "📊"), "📄 Report")
            await teacher.wait_for(lambda: teacher.last.file, PATIENCE)
            assert teacher.last.file and b"Teppich" in teacher.last.file.content


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", metavar="|".join(WAYS), default=WAYS)
    parser.add_argument("--python", default="python3")
    parser.add_argument("--try", dest="installed", help="Only try this `clozebot` command.")
    asked = parser.parse_args()
    if asked.installed:
        try_quiz(asked.installed)
        asyncio.run(try_demo(asked.installed))
        asyncio.run(try_lesson(asked.installed))
        return
    if unknown := set(asked.ways) - set(WAYS):
        parser.error(f"no such way: {', '.join(unknown)}")
    print("| From | Python | Until ready | The judge's models | Packages | With all models |")
    print("| --- " * 6 + "|")
    for way in asked.ways:
        print(measure(way, asked.python), flush=True)


if __name__ == "__main__":
    main()
