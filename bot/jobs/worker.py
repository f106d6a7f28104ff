"""The process that holds the models. It takes jobs from the database and writes results back."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable, Collection
from contextlib import aclosing

from sqlalchemy.orm import undefer

from bot.classroom.background import outcome
from bot.classroom.sets import notes_on
from bot.clock import Clock, utc_now
from bot.jobs import tasks
from bot.jobs.learning import briefing
from bot.jobs.models import generator, meaning_judge
from bot.jobs.retraining import keep_learning
from bot.jobs.supervisor import end_with_parent
from bot.logs import start_logging
from bot.settings import load_settings
from bot.store import jobs
from bot.store.base import Json
from bot.store.database import Database
from bot.store.jobs import Job, JobKind, JobState
from engine.errors import InputError
from engine.formats.material import AllSkippedError, Material
from engine.grading.judge import warm_up
from engine.language.lexicon import LANGUAGES
from engine.sentences import sentence

LOOK_EVERY_SECONDS = 0.1
# Each report is a message edit, and a chat takes one a second.
REPORT_EVERY_SECONDS = 1.5
RETRY_EVERY_SECONDS = 1800
MAX_TRIES = 3
NICENESS = 5
OUR_FAULT = sentence("Something went wrong on my side. Please try again, or try a shorter part.")

log = logging.getLogger("bot.jobs.worker")


class _Progress:
    """Passed between the thread that works and the loop that reports on it."""

    def __init__(self) -> None:
        self.percent = 0
        self.cancelled = False

    def __call__(self, done: int, total: int) -> None:
        if self.cancelled:
            raise InputError(sentence("Cancelled."))
        self.percent = min(99, 100 * done // max(total, 1))


def _attempt(job: Job, progress: _Progress) -> Json:
    """A result that holds nothing but notes is a failure, and the notes say why."""
    if job.tries > MAX_TRIES:  # This job keeps bringing the worker down.
        return outcome(notes=[OUR_FAULT])
    try:
        return tasks.TASKS[job.kind](job, progress)
    except AllSkippedError as error:
        return outcome(notes=[error.sentence, *notes_on(Material([], error.skipped, ""))])
    except InputError as error:
        return outcome(notes=[error.sentence])
    except Exception:
        log.exception("Job %s failed", job.id)
        return outcome(notes=[OUR_FAULT])


async def _work_on(database: Database, job_id: int, clock: Clock) -> None:
    async with database.write() as session:
        job = await session.get(Job, job_id, options=[undefer("*")])
        if job is None:
            return
        job.state, job.tries = JobState.RUNNING, job.tries + 1
    async with database.read() as session:
        job.request |= await briefing(session, job)
    progress = _Progress()
    working = asyncio.create_task(asyncio.to_thread(_attempt, job, progress))
    patience = REPORT_EVERY_SECONDS / 5
    while True:
        finished, _ = await asyncio.wait(
            [working], timeout=None if job.kind is JobKind.JUDGE else patience
        )
        patience = REPORT_EVERY_SECONDS
        async with database.write() as session:
            row = await session.get(Job, job_id)
            progress.cancelled = row is None
            if row:
                row.percent = progress.percent
                jobs.announce(session, row, clock())
            if row and finished:
                result = working.result()
                row.file = file = result.pop("file", None)
                worked = result["items"] or file or result.get("verdict")
                row.result, row.state = result, JobState.DONE if worked else JobState.FAILED
        if finished:
            return


async def _serve(
    database: Database, kinds: Collection[JobKind], prepare: Callable[[], object], clock: Clock
) -> None:
    try:
        await asyncio.to_thread(prepare)
    except Exception as error:
        # Each job tries again, so its owner is told rather than left waiting.
        log.error("A model did not load: %s", error)
    while True:
        async with database.read() as session:
            job_id = await jobs.next_job_id(session, kinds)
        await (_work_on(database, job_id, clock) if job_id else asyncio.sleep(LOOK_EVERY_SECONDS))


def _prepare_writing() -> None:
    with generator():
        log.info("The question writer is ready")


def _prepare_judging() -> None:
    for language in LANGUAGES:
        warm_up(language)  # Builds the dictionaries that the bot process reads.
    meaning_judge().warm_up()
    log.info("The judge is ready")


async def work(database: Database, clock: Clock) -> None:
    """Lanes, so that a long text holds up neither a typed answer nor a file."""
    lanes: dict[Callable[[], object], set[JobKind]] = {
        _prepare_writing: {JobKind.QUIZ, JobKind.CHOICES, JobKind.STUDY},
        lambda: None: {JobKind.SPARES},
        _prepare_judging: {JobKind.JUDGE},
        lambda: None: {JobKind.IMPORT, JobKind.EXPORT},
    }
    async with asyncio.TaskGroup() as running:
        for prepare, kinds in lanes.items():
            running.create_task(_serve(database, kinds, prepare, clock))
        while True:
            async with database.write() as session:
                await jobs.retry_failed_judging(session)
            await asyncio.sleep(RETRY_EVERY_SECONDS)


async def _main() -> None:
    settings = load_settings()
    async with aclosing(Database(settings.database_url)) as database:
        await asyncio.gather(work(database, utc_now), keep_learning(settings))


if __name__ == "__main__":
    start_logging()
    end_with_parent()
    if sys.platform != "win32":
        os.nice(NICENESS)  # On two cores, learners' answers come first.
    asyncio.run(_main())
