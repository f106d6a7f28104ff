"""Fetch a file that a teacher sent. The worker, which reads it, has no token."""

from telegram import Bot
from telegram.error import BadRequest, InvalidToken

from bot.classroom.background import outcome
from bot.clock import Clock
from bot.store import jobs
from bot.store.database import Database
from bot.store.jobs import Job, JobState
from bot.store.outbox import Call
from engine.sentences import sentence

NOT_HANDED_OVER = sentence("Telegram did not hand over this file. It takes files up to 20 MB.")


async def fetch_for_job(bot: Bot, database: Database, call: Call, clock: Clock) -> None:
    try:
        file = await bot.get_file(call.parameters["file_id"])
        content = await bot.request.retrieve(str(file.file_path))
    except (BadRequest, InvalidToken):  # The library reports a 404 as a bad token.
        content = None
    async with database.write() as session:
        job = await session.get(Job, call.job_id)
        if job is None or job.state is not JobState.FETCHING:
            return
        if content is None:
            job.state, job.result = JobState.FAILED, outcome(notes=[NOT_HANDED_OVER])
            jobs.announce(session, job, clock())
        else:
            job.state, job.file = JobState.WAITING, content
