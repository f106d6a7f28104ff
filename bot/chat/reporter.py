"""The process that makes reports. A thread would share the interpreter with learners' answers.

It starts with the first order, takes one a line, and ends when the bot closes its input.
"""

import asyncio
import logging
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import aclosing, suppress

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import from_json, to_json

from bot.chat import handlers, reports  # noqa: F401 (the handlers register themselves)
from bot.processes import begin_as_child, start_child
from bot.settings import load_settings
from bot.store.base import Json
from bot.store.database import Database
from bot.store.outbox import Call

TRIES = 2
PATIENCE_SECONDS = 120
LONGEST_REPLY_BYTES = 2**28
NICENESS = 3

_CALLS = TypeAdapter(
    list[Call], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
)

log = logging.getLogger("bot.chat.reporter")


class ReportProcess:
    def __init__(self, database_url: str) -> None:
        self._database_url = database_url
        self._process: Process | None = None
        self._turn = asyncio.Lock()

    async def __call__(self, order: Json) -> list[Call]:
        async with self._turn:
            for _ in range(TRIES):
                try:
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        return await self._ask(order)
                except (OSError, EOFError) as error:
                    log.error("The process for reports failed: %s", type(error).__name__)
                    await self.aclose()
                except asyncio.CancelledError:
                    await self.aclose()  # Or the next order would get this one's reply.
                    raise
        return reports.excuse(order, RuntimeError())

    async def _ask(self, order: Json) -> list[Call]:
        self._process = process = self._process or await start_child(
            __name__, self._database_url, stdout=PIPE, limit=LONGEST_REPLY_BYTES
        )
        assert process.stdin and process.stdout
        process.stdin.write(to_json(order) + b"\n")
        await process.stdin.drain()
        return _CALLS.validate_json(await process.stdout.readuntil())

    async def aclose(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")


async def _serve() -> None:
    async with aclosing(Database(load_settings().database_url)) as database:
        for line in sys.stdin.buffer:
            calls = await reports.make(database, from_json(line))
            sys.stdout.buffer.write(_CALLS.dump_json(calls) + b"\n")
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    begin_as_child(NICENESS)
    with suppress(BrokenPipeError):
        asyncio.run(_serve())
