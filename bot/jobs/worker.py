"""The process that holds the models. It takes jobs from the database and writes results back."""

import asyncio
import logging
import os
import signal
import sys
import time
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom.background import outcome
from bot.clock import Clock, is_set_within, utc_now
from bot.jobs.attempt import OUR_FAULT, Progress, attempt
from bot.jobs.learning import briefing
from bot.jobs.models import generator
from bot.jobs.retraining import keep_learning
from bot.jobs.supervisor import Signal, bell_to_parent, end_with_parent
from bot.processes import begin_as_child
from bot.settings import load_settings
from bot.store import jobs
from bot.store.base import Json
from bot.store.database import Database
from bot.store.faults import will_pass
from bot.store.jobs import MAX_TRIES, Job, JobKind, JobState
from bot.store.leases import Leases, Wanted
from bot.store.schema import open_database
from engine.errors import SetupError
from engine.grading.judge import warm_up
from engine.grading.meaning import MeaningJudge
from engine.language import LANGUAGES

T = TypeVar("T")

LOOK_EVERY_SECONDS = 0.1
# A lane that has work looks less often, so that an idle worker is usually first.
BUSY_LOOK_EVERY_SECONDS = 0.4
# Each report is a message edit, and a chat takes one a second.
REPORT_EVERY_SECONDS = 1.5
RETRY_EVERY_SECONDS = 1800
# A step may have to download and convert a language's model.
LONGEST_STEP_SECONDS = 1800
DATABASE_PAUSE_SECONDS = 2
HAND_BACK_SECONDS = 3
NICENESS = 5

log = logging.getLogger("bot.jobs.worker")


def _prepare_writing() -> None:
    with generator():
        log.info("The question writer is ready")


def _prepare_judging() -> None:
    for language in LANGUAGES:
        warm_up(language)  # Builds the dictionaries that the bot process reads.
    MeaningJudge.load().warm_up()
    log.info("The judge is ready")


@dataclass(frozen=True)
class Lane:
    """Jobs that wait for no other lane's."""

    kinds: Collection[JobKind]
    places: int
    prepare: Callable[[], None] = lambda: None
    one_for_each_owner: bool = True  # counted over all workers


LANES = (
    Lane(jobs.WRITING, 8, _prepare_writing),
    Lane([JobKind.IMPORT, JobKind.EXPORT], 4),
    Lane([JobKind.SPARES], 1),
    Lane([JobKind.JUDGE], 1, _prepare_judging, one_for_each_owner=False),
)


class Worker:
    def __init__(
        self, database: Database, leases: Leases, clock: Clock, on_news: Signal = lambda: None
    ) -> None:
        self._on_news = on_news
        self._database = database
        self._leases = leases
        self._clock = clock
        self._tries: dict[int, int] = {}  # of the jobs that it holds, by id
        self._taking = asyncio.Lock()
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Work until cancelled, and then hand back what is unfinished."""
        try:
            async with asyncio.TaskGroup() as running:
                lanes = [(lane, asyncio.Event()) for lane in LANES]
                for lane, has_work in lanes:
                    running.create_task(self._serve(lane, has_work))
                running.create_task(self._keep_looking(lanes))
                while True:
                    await self._write(jobs.retry_failed_judging)
                    await asyncio.sleep(RETRY_EVERY_SECONDS)
        except asyncio.CancelledError:
            with suppress(TimeoutError):  # Then the leases run out.
                async with asyncio.timeout(HAND_BACK_SECONDS):
                    await self._write(partial(self._leases.hand_back, job_ids=[*self._tries]))
            raise

    async def _write(self, step: Callable[[AsyncSession], Awaitable[T]]) -> T:
        return await _patiently(self._database.write, step)

    async def _read(self, step: Callable[[AsyncSession], Awaitable[T]]) -> T:
        return await _patiently(self._database.read, step)

    async def _keep_looking(self, lanes: list[tuple[Lane, asyncio.Event]]) -> None:
        """One query for all the idle lanes."""
        while True:
            self._woken.clear()
            kinds = await self._read(jobs.unfinished_kinds)
            for lane, has_work in lanes:
                if not kinds.isdisjoint(lane.kinds):
                    has_work.set()
            await is_set_within(self._woken, LOOK_EVERY_SECONDS)

    async def _serve(self, lane: Lane, has_work: asyncio.Event) -> None:
        threads = ThreadPoolExecutor(lane.places)
        try:
            await asyncio.wrap_future(threads.submit(lane.prepare))
        except Exception as error:
            # Each job tries again, so its owner is told rather than left waiting.
            log.error("A model did not load: %s", error)
        busy, owner_id = set[asyncio.Task[None]](), 0
        async with asyncio.TaskGroup() as running:
            while True:
                if len(busy) < lane.places and (job := await self._take(lane, owner_id)):
                    owner_id = job.owner_id
                    busy.add(running.create_task(self._work_on(job, threads)))
                if busy:
                    _, busy = await asyncio.wait(
                        busy, timeout=BUSY_LOOK_EVERY_SECONDS, return_when=asyncio.FIRST_COMPLETED
                    )
                else:
                    await has_work.wait()
                    has_work.clear()

    async def _take(self, lane: Lane, last_owner_id: int) -> Job | None:
        async with self._taking:
            wanted = Wanted(
                lane.kinds,
                [*self._tries],
                last_owner_id,
                lane.one_for_each_owner,
                # One at a time, or the job that caused a crash would use up the others' tries.
                interrupted_too=all(tries == 1 for tries in self._tries.values()),
            )
            if not await self._read(partial(self._leases.any_to_take, wanted=wanted)):
                return None
            if job := await self._write(partial(self._leases.take, wanted=wanted)):
                self._tries[job.id] = job.tries
            return job

    async def _work_on(self, job: Job, threads: Executor) -> None:
        if job.tries > MAX_TRIES:
            log.error("Job %s is given up: a worker died on it %s times", job.id, MAX_TRIES)
            result = outcome(notes=[OUR_FAULT])
        else:
            job.request |= await self._read(partial(briefing, job=job))
            result = await self._watch(job, threads)
        await self._write(partial(self._finish, job.id, result))
        del self._tries[job.id]
        self._on_news()

    async def _watch(self, job: Job, threads: Executor) -> Json:
        progress, reported = Progress(), None
        working = asyncio.wrap_future(threads.submit(attempt, job, progress))
        is_seen = job.kind not in (JobKind.JUDGE, JobKind.SPARES)
        patience = REPORT_EVERY_SECONDS / 5 if is_seen else REPORT_EVERY_SECONDS
        try:
            while not (await asyncio.wait([working], timeout=patience))[0]:
                if time.monotonic() - progress.moved_at > LONGEST_STEP_SECONDS:
                    # Nothing but the end of its process stops a thread.
                    raise SetupError(f"Job {job.id} hangs.")
                patience, percent = REPORT_EVERY_SECONDS, progress.percent
                news = percent if is_seen and percent != reported else None
                if not await self._write(partial(self._report, job.id, news)):
                    progress.cancelled = True
                reported = percent
            return working.result()
        finally:
            progress.cancelled = True

    async def _report(self, job_id: int, percent: int | None, session: AsyncSession) -> bool:
        """Says whether the job is still this worker's."""
        row = await self._leases.renew(session, job_id)
        if row and percent is not None:
            row.percent = percent
            jobs.announce(session, row, self._clock())
        return row is not None

    async def _finish(self, job_id: int, result: Json, session: AsyncSession) -> None:
        if row := await self._leases.renew(session, job_id):
            row.file = file = result.get("file")
            row.result = {name: value for name, value in result.items() if name != "file"}
            worked = result["items"] or file or result.get("verdict")
            row.state = JobState.DONE if worked else JobState.FAILED
            jobs.announce(session, row, self._clock())


async def _patiently(
    transaction: Callable[[], AbstractAsyncContextManager[AsyncSession]],
    step: Callable[[AsyncSession], Awaitable[T]],
) -> T:
    """A database that is away or full costs neither the loaded models nor the work done."""
    while True:
        try:
            async with transaction() as session:
                return await step(session)
        except Exception as error:
            if not (isinstance(error, OSError) or will_pass(error)):
                raise
            log.warning("The worker waits for the database: %s", error)
        await asyncio.sleep(DATABASE_PAUSE_SECONDS)


async def _work_until_stopped(name: str) -> None:
    settings, loop, stop = load_settings(), asyncio.get_running_loop(), asyncio.Event()
    url, lease = settings.database_url, settings.lease_seconds
    # After an upgrade, a worker that is restarted may be newer than its database.
    async with (
        open_database(url, create=False, lease_seconds=lease) as database,
        asyncio.TaskGroup() as running,
    ):
        worker = Worker(database, Leases(name, lease), utc_now, bell_to_parent())
        end_with_parent(*(partial(loop.call_soon_threadsafe, f) for f in (stop.set, worker.wake)))
        with suppress(NotImplementedError):  # Windows has no signals.
            loop.add_signal_handler(signal.SIGTERM, stop.set)
        tasks = [running.create_task(duty) for duty in (worker.run(), keep_learning(settings))]
        await stop.wait()
        for task in tasks:
            task.cancel()


def main() -> None:
    begin_as_child(NICENESS)
    status = 1
    try:
        asyncio.run(_work_until_stopped(name=sys.argv[1]))
        status = 0
    except SetupError as error:
        log.error("The worker cannot start: %s", error)
    except Exception:
        log.exception("The worker cannot go on")
    os._exit(status)  # An ordinary exit would wait for the threads, which may be deep in a model.


if __name__ == "__main__":
    main()
