"""Real processes that are killed, or that share a database."""

import asyncio

import asyncpg
import psutil
import pytest
from sqlalchemy import text

from benchmarks import chaos
from benchmarks.crowd import Crowd
from benchmarks.school import NO_LIMITS, TEACHER, BotProcess, add_set, new_school, open_work
from bot.store.postgresql import LEASED
from bot.store.schema import open_database


@pytest.mark.parametrize("webhook", [False, True])
async def test_killing_the_bot_under_load_loses_nothing(database_url, webhook):
    done, faults = await chaos.run(database_url, webhook=webhook, kills=3, learners=10, sets=30)
    assert done["answers"] >= 10
    assert not any(faults.values()), faults


@pytest.mark.postgresql
async def test_two_bots_keep_each_users_order_and_only_one_sends(api, database_url):
    async with new_school(database_url, 70) as (visit, _):
        await add_set(visit, "Rivers")
    teacher, crowd = api.phone(TEACHER, "Teacher"), Crowd(api, 70, [])
    async with (
        BotProcess(api, database_url, webhook=True) as one,
        BotProcess(api, database_url, webhook=True) as other,
    ):
        api.cloud.webhook.servers = [one.webhook_url, other.webhook_url]
        for message in ("/push Rivers to Year", *(f"/newclass {name}" for name in "abcdef")):
            teacher.send(message)
        phones = [learner.phone for learner in crowd.learners.values()]
        await teacher.wait_for(lambda: len(teacher.received) == 7, 60)
        await teacher.wait_for(lambda: all("Rivers" in each.last.text for each in phones), 60)
        figures = [(await bot.status("metrics"))[1] for bot in (one, other)]
    assert [m.text.split("🏫 ")[1][0] for m in teacher.received[1:]] == list("abcdef")
    assert {len(phone.received) for phone in phones} == {2}
    roles = [("\nclozebot_leader 1" in each, "sendMessage" in each) for each in figures]
    assert sorted(roles) == [(False, False), (True, True)]


@pytest.mark.postgresql
async def test_a_bot_outlasts_the_loss_of_its_connections(api, database_url):
    work = await open_work(database_url, 40, learners=5)
    settings = {"chat_messages_per_second": 100, "log": asyncio.subprocess.DEVNULL}
    async with BotProcess(api, database_url, **settings):
        crowd = Crowd(api, 5, work)
        crowd.begin()
        await crowd.reach(20)
        async with (
            open_database(database_url, create=False) as database,
            database.read() as session,
        ):
            await session.execute(
                text(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE "
                    "datname = current_database() AND usename = user AND pid <> pg_backend_pid()"
                )
            )
        before = len(crowd.waits)
        await crowd.reach(before + 50)
    assert len(crowd.waits) >= before + 50


@pytest.mark.postgresql
async def test_another_bot_takes_over_from_a_frozen_leader(api, database_url):
    work = await open_work(database_url, 40, learners=5)
    settings = NO_LIMITS | {"lease_seconds": 4, "log": asyncio.subprocess.DEVNULL}
    async with BotProcess(api, database_url, **settings) as first:
        crowd = Crowd(api, 5, work)
        crowd.begin()
        await crowd.reach(10)
        (frozen := psutil.Process(first.process.pid)).suspend()
        try:
            async with BotProcess(api, database_url, **settings):
                await crowd.reach(len(crowd.waits) + 30)
        finally:
            frozen.resume()
        before = len(crowd.waits)
        await crowd.reach(before + 30)
    assert len(crowd.waits) >= before + 30
    assert first.process.returncode == 0


@pytest.mark.postgresql
async def test_a_process_that_freezes_within_a_statement_loses_its_locks(api, database_url):
    frozen = await asyncpg.connect(database_url, server_settings={"application_name": LEASED})
    cut_off = asyncio.Event()
    frozen.add_termination_listener(lambda _: cut_off.set())
    await frozen.prepare("SELECT 1")  # The server now awaits the rest, and counts it as active.
    try:
        async with BotProcess(api, database_url, lease_seconds=4), asyncio.timeout(120):
            await cut_off.wait()
        assert frozen.is_closed()
    finally:
        frozen.terminate()


async def test_reports_are_made_in_a_process_that_is_replaced_if_it_dies(api, database_url):
    async with new_school(database_url, 5, answers=100):
        pass
    teacher = api.phone(TEACHER, "Teacher")
    async with BotProcess(api, database_url, log=asyncio.subprocess.DEVNULL) as bot:
        for round_ in (1, 2):
            teacher.send("/stats Set 0")
            teacher.send("/help")
            await teacher.wait_for(lambda n=round_: len(teacher.received) == 3 * n, 120)
            chart, results, later = teacher.received[-3:]
            assert chart.file.picture_type == "image/png"
            assert "5 of 5 learners finished" in results.text
            assert "four steps" in later.text
            (reporter,) = psutil.Process(bot.process.pid).children()
            if round_ == 1:
                reporter.kill()
    assert not reporter.is_running()
