"""Worker processes that share a database, and are killed, frozen and stopped."""

import asyncio
import os
import signal
from collections import Counter
from contextlib import aclosing
from pathlib import Path

import psutil
import pytest
from sqlalchemy import func, select, text
from sqlalchemy.exc import DBAPIError

from bot.classroom.background import notes_in
from bot.clock import utc_now
from bot.jobs import supervisor
from bot.jobs.attempt import OUR_FAULT
from bot.store import people
from bot.store.database import Database
from bot.store.faults import will_pass
from bot.store.inbox import InboxEntry
from bot.store.jobs import MAX_TRIES, Job, JobKind, JobState
from bot.store.leases import Leases, Wanted
from bot.store.schema import open_database
from tests.bot.machine import PATIENCE, eventually


class Yard:
    """A database with no bot, so that finished jobs stay to be looked at."""

    def __init__(self, database, url, folder):
        self.database, self.url, self.folder, self.workers = database, url, folder, []
        self.diary, self.gate = folder / "diary", folder / "gate"
        self.diary.touch()

    async def start_workers(self, count=1):
        new = [asyncio.create_task(supervisor.keep_worker_running(self.url)) for _ in range(count)]
        self.workers += new

        async def all_ready():
            return len([*self.folder.glob("ready-*")]) == len(self.workers)

        await eventually(all_ready)

    async def stop_workers(self):
        for worker in self.workers:
            worker.cancel()
        await asyncio.gather(*self.workers, return_exceptions=True)

    async def order(self, title, owner=1, kind=JobKind.QUIZ, *, held=False, **script):
        script |= {"diary": str(self.diary)} | ({"until": str(self.gate)} if held else {})
        async with self.database.write() as session:
            await people.person(session, owner, utc_now())
            session.add(
                Job(kind=kind, owner_id=owner, title=title, request=script, state=JobState.WAITING)
            )

    def starts(self):
        """Each title with its worker's process id, in the order in which they were begun."""
        return [
            (title, int(pid)) for title, pid in map(str.split, self.diary.read_text().splitlines())
        ]

    async def begun(self, title, times=1):
        async def process_ids():
            return [pid for each, pid in self.starts() if each == title][times - 1 :]

        return (await eventually(process_ids))[0]

    async def job(self, title, state):
        async def row():
            query = select(Job.tries, Job.result).filter_by(title=title, state=state)
            async with self.database.read() as session:
                return (await session.execute(query)).first()

        return await eventually(row)


@pytest.fixture
async def yard(database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "WORKER", "tests.bot.scripted_worker")
    monkeypatch.setattr(supervisor, "FIRST_PAUSE_SECONDS", 0)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setenv("READY_FOLDER", str(tmp_path))
    monkeypatch.setenv("CLOZEBOT_LEASE_SECONDS", "3600")
    async with open_database(database_url, create=True) as database:
        yard = Yard(database, database_url, tmp_path)
        yield yard
        await yard.stop_workers()


async def test_three_workers_do_each_job_once(yard):
    await yard.start_workers(3)
    titles = [f"answer{n}" for n in range(150)]
    for n, title in enumerate(titles):
        await yard.order(title, owner=n % 7 + 1, kind=JobKind.JUDGE, held=n < 3)
        if n < 3:
            await yard.begun(title)
    yard.gate.touch()
    assert {(await yard.job(title, JobState.DONE)).tries for title in titles} == {1}
    assert sorted(title for title, _ in yard.starts()) == sorted(titles)
    assert len({pid for _, pid in yard.starts()}) == 3
    async with yard.database.read() as session:
        assert await session.scalar(select(func.count(InboxEntry.id))) == len(titles)


async def test_a_bot_and_its_own_worker_wake_each_other(yard, monkeypatch):
    monkeypatch.setenv("LOOK_EVERY_SECONDS", "3600")
    news = asyncio.Event()
    running = supervisor.keep_worker_running(yard.url, yard.database.jobs_changed, news.set)
    yard.workers.append(asyncio.create_task(running))
    for title, kind in (("first", JobKind.QUIZ), ("second", JobKind.EXPORT)):
        await yard.order(title, kind=kind)
        await asyncio.wait_for(news.wait(), PATIENCE)
        news.clear()
    assert [title for title, _ in yard.starts()] == ["first", "second"]


async def test_one_teachers_queue_holds_up_no_one_else(yard):
    for n in range(10):
        await yard.order(f"long{n}", held=True)
        await yard.order(f"regraded{n}", kind=JobKind.JUDGE)
    await yard.order("short", owner=2)
    await yard.order("typed", owner=2, kind=JobKind.JUDGE)
    await yard.start_workers()
    await yard.begun("long0")
    await yard.job("short", JobState.DONE)
    await yard.job("regraded9", JobState.DONE)
    begun = [title for title, _ in yard.starts()]
    assert [title for title in begun if title.startswith("long")] == ["long0"]
    assert begun.index("typed") < begun.index("regraded1")


async def test_a_job_that_kills_its_worker_is_given_up_and_takes_no_other_along(yard):
    await yard.order("innocent", held=True)
    await yard.start_workers()
    await yard.begun("innocent")
    await yard.order("poison", owner=2, crash=True)
    await yard.begun("innocent", times=2)
    await yard.order("fresh", owner=3)
    await yard.job("fresh", JobState.DONE)  # The worker had room for the poison, and left it.
    yard.gate.touch()
    assert notes_in((await yard.job("poison", JobState.FAILED)).result) == [OUR_FAULT]
    await yard.job("innocent", JobState.DONE)
    starts = Counter(title for title, _ in yard.starts())
    assert starts == {"poison": MAX_TRIES, "innocent": 2, "fresh": 1}


@pytest.mark.sqlite
async def test_a_worker_that_hangs_is_replaced(yard, monkeypatch):
    monkeypatch.setenv("LONGEST_STEP_SECONDS", "0.2")
    await yard.order("stuck", hang=True)
    await yard.start_workers()
    first, second = await yard.begun("stuck"), await yard.begun("stuck", times=2)
    assert first != second
    assert not psutil.pid_exists(first)


@pytest.mark.postgresql
async def test_a_frozen_workers_job_passes_to_another_and_its_late_result_is_dropped(
    yard, monkeypatch
):
    monkeypatch.setenv("CLOZEBOT_LEASE_SECONDS", "4")
    await yard.start_workers()
    await yard.order("text", held=True)
    frozen = await yard.begun("text")
    leases = set()

    async def is_renewed():
        async with yard.database.read() as session:
            leases.add(await session.scalar(select(Job.leased_until)))
        return len(leases) > 2

    await eventually(is_renewed)
    os.kill(frozen, signal.SIGSTOP)
    try:
        await yard.start_workers()
        other = await yard.begun("text", times=2)
        yard.gate.touch()
        await yard.job("text", JobState.DONE)
    finally:
        os.kill(frozen, signal.SIGCONT)
    psutil.Process(other).suspend()
    await yard.order("next")
    assert (await yard.job("next", JobState.DONE)).result["pid"] == frozen
    psutil.Process(other).resume()
    assert (await yard.job("text", JobState.DONE)).result["pid"] == other != frozen


@pytest.mark.postgresql
async def test_a_worker_that_freezes_in_a_transaction_loses_its_lock_and_can_go_on(yard):
    await yard.order("text")
    wanted = Wanted([JobKind.QUIZ], [], 0, one_for_each_owner=True, interrupted_too=True)

    async def take_as_another():
        async with yard.database.read() as session:
            return await Leases("another", 30).take(session, wanted)

    with pytest.raises(DBAPIError, check=will_pass):
        async with aclosing(Database(yard.url, lease_seconds=4)) as own, own.write() as session:
            assert await Leases("frozen", 4).take(session, wanted)
            assert not await take_as_another()
            await eventually(take_as_another)


async def test_a_stopped_worker_hands_its_jobs_back_without_using_up_a_try(yard, caplog):
    await yard.order("text", held=True)
    await yard.order("stuck", owner=2, hang=True)
    await yard.start_workers()
    worker = await yard.begun("text")
    await yard.begun("stuck")
    await yard.stop_workers()
    assert [(await yard.job(t, JobState.WAITING)).tries for t in ("text", "stuck")] == [0, 0]
    assert not psutil.pid_exists(worker)
    assert caplog.messages == []


@pytest.mark.postgresql
async def test_a_worker_outlasts_the_loss_of_its_connections(yard):
    await yard.order("text", held=True)
    await yard.start_workers()
    worker = await yard.begun("text")
    async with yard.database.read() as session:
        await session.execute(
            text(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE "
                "datname = current_database() AND usename = user AND pid <> pg_backend_pid()"
            )
        )
    await yard.database.aclose()
    yard.gate.touch()
    done = await yard.job("text", JobState.DONE)
    assert (done.tries, done.result["pid"]) == (1, worker)
