"""clozebot's commands as real processes, which share one log."""

import asyncio
import csv
import io
import os
import re
import sys

from tests.bot.school import TEACHER

PATIENCE = 400  # The first run builds the models' caches.


class Machine:
    def __init__(self, api, database_url, folder):
        self.folder, self.log, self.started = folder, folder / "log.txt", []
        self.environment = {
            **{k: v for k, v in os.environ.items() if not re.match("CLOZEBOT_(?!CACHE|MODELS)", k)},
            "CLOZEBOT_TOKEN": api.token,
            "CLOZEBOT_API_URL": api.url,
            "CLOZEBOT_DATABASE_URL": database_url,
            "CLOZEBOT_TEACHERS": str(TEACHER),
            "CLOZEBOT_TAP_GUARD_SECONDS": "0",
            "CLOZEBOT_CHAT_MESSAGES_PER_SECOND": "100",
            "CLOZEBOT_API_TIMEOUT_SECONDS": str(PATIENCE),
            "CLOZEBOT_STATUS_PORT": "0",
        }

    async def start(self, *arguments, **settings):
        environment = self.environment | {f"CLOZEBOT_{k.upper()}": v for k, v in settings.items()}
        with self.log.open("a") as log:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "bot", *arguments),
                env={name: value for name, value in environment.items() if value is not None},
                cwd=self.folder,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
            )
        self.started.append(process)
        return process

    async def export(self, table):
        return list(csv.DictReader(io.StringIO(await self.run("export", table), newline="")))

    async def run(self, *arguments, status=0, **settings):
        """What a command prints, once it has ended with `status`."""
        process = await self.start(*arguments, **settings)
        output, _ = await process.communicate()
        assert process.returncode == status, self.log.read_text()
        return output.decode()

    async def logged(self, phrase, times=1):
        async with asyncio.timeout(PATIENCE):
            while self.log.read_text().count(phrase) < times:
                assert any(each.returncode is None for each in self.started), self.log.read_text()
                await asyncio.sleep(0.05)

    async def stop(self, process):
        process.terminate()
        assert await process.wait() == 0


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := await condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return found


async def until(phone, phrase):
    await phone.wait_for(lambda: phrase in phone.last.text, timeout=PATIENCE)
    return phone.last


async def say(phone, text, reply):
    phone.send(text)
    return await until(phone, reply)
