"""Make one call of the Bot API at its turn, and do what each of Telegram's refusals asks for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from telegram import Bot, InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.clock import Clock
from bot.store import people, work
from bot.store.base import Json
from bot.store.database import Database
from bot.store.outbox import REPORT, Call, LabelledMessage
from bot.transport import metrics
from bot.transport.downloads import fetch_for_job
from bot.transport.pace import Pace
from bot.transport.retry import delays, is_passing, wait_after, write_persistently

Reporter = Callable[[Json], Awaitable[list[Call]]]

FILE_FIELDS = {"sendPhoto": "photo", "sendDocument": "document"}
# About an hour of failures, counting only those between which other calls got through.
MOST_FAILURES = 120

log = logging.getLogger(__name__)


class Caller:
    def __init__(
        self,
        bot: Bot,
        database: Database,
        pace: Pace,
        reporter: Reporter,
        clock: Clock,
        is_urgent: Callable[[int], bool],
    ) -> None:
        self._bot = bot
        self._database = database
        self._pace = pace
        self._reporter = reporter
        self._clock = clock
        self._is_urgent = is_urgent
        self._write = partial(write_persistently, "noting what was sent", database)
        self._successes = 0
        self.stopping = False  # Then no further call begins.
        self.under_way = 0  # Calls that would be repeated if they were cancelled now.

    async def make(self, call: Call) -> Any:
        """Return Telegram's reply once the call has been made, or None if it never can be."""
        waits, failures, successes = delays(), 0, self._successes
        while failures < MOST_FAILURES:
            try:
                return await self._try(call)
            except ChatMigrated as moved:
                old_id, new_id = call.parameters["chat_id"], moved.new_chat_id
                await self._write(partial(work.move_group, old_id=old_id, new_id=new_id))
                call, wait = replace(call, parameters=call.parameters | {"chat_id": new_id}), 0.0
            except Forbidden:
                if call.chat_id:
                    await self._write(partial(people.mark_unreachable, user_id=call.chat_id))
                return None
            except BadRequest as refusal:
                if _says(refusal, "message is not modified"):
                    return {"message_id": call.parameters.get("message_id")}
                if not _says(refusal, "query is too old"):
                    log.warning("Telegram refused %s: %s", call.method, refusal)
                return None
            except Exception as error:
                if not is_passing(error):
                    log.exception("The call %s failed and is dropped", call.method)
                    return None
                wait = wait_after(call.method, error, next(waits))
                if not isinstance(error, RetryAfter):
                    failures += self._successes != successes
                elif call.chat_id:
                    self._pace.hold(call.chat_id, wait)
            successes = self._successes
            await asyncio.sleep(wait)
        log.error("Telegram keeps failing at one %s, which is dropped", call.method)
        return None

    async def _try(self, call: Call) -> Any:
        if call.method == REPORT:
            for part in await self._reporter(call.parameters):
                await self.make(part)
        elif call.job_id:
            await fetch_for_job(self._bot, self._database, call, self._clock)
        elif call.label:
            await self._overwrite(call, call.label)
        else:
            return await self._send(call)
        return None

    async def _overwrite(self, call: Call, label: str) -> None:
        async with self._database.read() as session:
            earlier = await session.get(LabelledMessage, label)
        if earlier and earlier.poll_id:
            return  # It went out just before a crash.
        if earlier:
            edit = call.parameters | {"message_id": earlier.message_id}
            call = replace(call, method="editMessageText", parameters=edit)
        sent = await self._send(call)
        if earlier and earlier.message_id == sent["message_id"]:
            return
        labelled = LabelledMessage(
            label=label,
            message_id=sent["message_id"],
            poll_id=sent.get("poll", {}).get("id"),
            sent_at=self._clock(),
        )
        self.under_way += 1
        try:
            await self._write(lambda session: session.merge(labelled))
        finally:
            self.under_way -= 1

    async def _send(self, call: Call) -> Any:
        if call.chat_id:
            await self._pace.room_in(call.chat_id)
            await self._pace.turn(call.chat_id, urgent=self._is_urgent(call.chat_id))
        try:
            return await self._request(call)
        except BadRequest as refusal:
            gone = _says(refusal, "message to edit not found", "message can't be edited")
            if not (gone and call.method == "editMessageText"):
                raise
        # The user deleted the message, and must still see what it was to say.
        anew = call.parameters | {"message_id": None}
        return await self._send(replace(call, method="sendMessage", parameters=anew))

    async def _request(self, call: Call) -> Any:
        if self.stopping:
            raise asyncio.CancelledError
        files = (
            {FILE_FIELDS[call.method]: InputFile(call.file, call.file_name)} if call.file else {}
        )
        self.under_way += 1
        try:
            result = await self._bot.do_api_request(call.method, call.parameters | files)
        except TelegramError as error:
            metrics.CALLS.labels(call.method, type(error).__name__).inc()
            raise
        finally:
            self.under_way -= 1
        metrics.CALLS.labels(call.method, "ok").inc()
        self._successes += 1
        return result


def _says(error: TelegramError, *phrases: str) -> bool:
    return any(phrase in error.message.lower() for phrase in phrases)
