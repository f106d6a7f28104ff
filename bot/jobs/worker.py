"""The process that holds the models. It takes jobs from the database and writes results back."""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import aclosing
from functools import cache, partial

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import generation
from bot.clock import utc_now
from bot.logs import start_logging
from bot.settings import load_settings
from bot.store.database import Database
from bot.store.jobs import Job
from engine.cloze.quiz import Quiz, make_quiz
from engine.distractors.generator import Generator
from engine.errors import ClozebotError
from engine.grading.judge import warm_up
from engine.language.lexicon import LANGUAGES

LOOK_EVERY_SECONDS = 0.2
# Each report is a message edit, and a chat takes one a second.
REPORT_EVERY_SECONDS = 1.5
NICENESS = 5

log = logging.getLogger("bot.jobs.worker")
_generator = cache(Generator.load)


class _Progress:
    """Passed between the thread that writes questions and the loop that reports on it."""

    def __init__(self) -> None:
        self.percent = 0
        self.cancelled = False

    def __call__(self, done: int, total: int) -> None:
        if self.cancelled:
            raise ClozebotError("Cancelled.")
        self.percent = min(99, 100 * done // max(total, 1))


def _write_quiz(text: str, progress: _Progress) -> Quiz:
    return make_quiz(text, _generator(), progress=progress)


async def _work_on(database: Database, job: Job) -> None:
    async def report(news: Callable[[AsyncSession, Job], None]) -> bool:
        async with database.write() as session:
            if still_wanted := await session.get(Job, job.id):
                news(session, still_wanted)
            return still_wanted is not None

    progress = _Progress()
    writing = asyncio.create_task(asyncio.to_thread(_write_quiz, job.text, progress))
    while not writing.done():
        news = partial(generation.advance, percent=progress.percent, now=utc_now())
        progress.cancelled = not await report(news)
        await asyncio.wait([writing], timeout=REPORT_EVERY_SECONDS)
    try:
        quiz = writing.result()
    except Exception as error:
        if not isinstance(error, ClozebotError):
            log.exception("Job %s failed", job.id)
        fault = str(error) if isinstance(error, ClozebotError) else generation.OUR_FAULT
        await report(partial(generation.fail, fault=fault, now=utc_now()))
    else:
        await report(
            partial(generation.complete, questions=quiz.questions, notes=quiz.notes, now=utc_now())
        )


async def work(database_url: str) -> None:
    try:
        for language in LANGUAGES:
            warm_up(language)  # Builds the dictionaries that the bot process reads.
        _generator()
        log.info("The models are loaded")
    except Exception as error:
        # Each job tries again, so its teacher is told rather than left waiting.
        log.error("The models did not load: %s", error)
    async with aclosing(Database(database_url)) as database:
        while True:
            async with database.write() as session:
                job = await generation.take_next(session, utc_now())
            if job:
                await _work_on(database, job)
            else:
                await asyncio.sleep(LOOK_EVERY_SECONDS)


def _end_with_the_bot() -> None:
    # The bot holds the other end of this pipe, which closes however the bot ends.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    start_logging()
    threading.Thread(target=_end_with_the_bot, daemon=True).start()
    if sys.platform != "win32":
        os.nice(NICENESS)  # On two cores, learners' answers come first.
    asyncio.run(work(load_settings().database_url))
