"""Updates on their way in: repeats, outages, floods, the webhook and a full disk."""

import asyncio
import sys

import aiohttp
import psutil
import pytest
from sqlalchemy import Pool, event, select, text

from benchmarks.school import BotProcess, free_port
from bot.service import tidy
from bot.settings import Settings
from bot.store.inbox import InboxEntry
from bot.store.jobs import Job
from bot.store.outbox import LabelledMessage
from bot.store.tables.school import SchoolClass
from bot.store.tables.work import Answer
from bot.transport import receiver
from bot.transport.limits import MESSAGE_BURST, UPLOAD_BURST
from bot.web.webhook import MAX_UPDATE_BYTES, SECRET_HEADER
from tests.bot.machine import PATIENCE
from tests.bot.school import TEACHER

SECRET = "a-secret-for-these-tests"


@pytest.fixture
async def webhook_url(school):
    port = free_port()
    url = f"http://127.0.0.1:{port}/hook"
    await school.restart(webhook_url=url, webhook_port=port, webhook_secret=SECRET)
    assert await school.api.cloud.changes.until(lambda: school.api.cloud.webhook.url, 30)
    return url


async def test_update_ids_may_start_again_after_a_quiet_week(school, teacher):
    await teacher.say("/newclass 8a")
    school.wait(days=8)
    school.api.cloud.updates.restart_ids(school.api.delivered[-1]["update_id"])
    assert "🏫 8b" in (await teacher.say("/newclass 8b")).text
    school.api.cloud.updates.restart_ids(5)
    assert "🏫 8c" in (await teacher.say("/newclass 8c")).text


@pytest.mark.parametrize("resumes_by", ["pressing", "writing"])
async def test_a_press_that_expired_in_an_outage_leaves_nobody_stuck(school, resumes_by):
    learner, _ = await school.rivers_lesson()
    await learner.tap("Start")
    await school.stop()
    learner.phone.press(learner.last, "floats")
    school.wait(seconds=151)
    await school.start()
    if resumes_by == "writing":
        assert "1 of 3" in (await learner.say("hello?")).text
    assert "2 of 3" in (await learner.tap("floats")).text
    assert await school.count(Answer) == 1


async def test_presses_that_piled_up_in_an_outage_count_once(school):
    learner, _ = await school.rivers_lesson()
    await learner.tap("Start")
    await school.stop()
    for label in ("floats", "boils", "floats"):
        learner.phone.press(learner.last, label)
    school.wait(seconds=60)
    await school.start()
    await school.settle()
    assert "✅" in learner.last.text
    assert await school.count(Answer) == 1


async def test_what_was_typed_during_an_outage_answers_no_unseen_card(school):
    learner, _ = await school.animals_lesson()
    await learner.take("the dog")
    sent = school.api.delivered[-1]["message"]
    school.api.deliver({"message": sent | {"date": sent["date"] - 60}})
    await school.settle()
    assert "it came before this question" in learner.last.text
    assert await school.count(Answer) == 1


@pytest.mark.parametrize(
    "update",
    [
        {"callback_query": {"id": "1", "from": {"id": 2**70}, "data": "pick:1:1:1"}},
        {"callback_query": {"from": {"id": TEACHER}, "data": "pick:1:1:1", "message": 5}},
        {"message": {"from": {"id": TEACHER}, "chat": None, "text": "\ud800\x00"}},
        {"message": []},
    ],
)
async def test_a_malformed_update_blocks_not_even_its_sender(
    school, teacher, expected_complaints, update
):
    expected_complaints += ["is set aside"]
    await teacher.say("/help")
    school.api.deliver(update)
    assert "is ready" in (await teacher.say("/newclass 8a")).text
    school.api.calls.clear()  # That update breaks the specification on purpose.


async def test_a_flood_is_cut_off_with_one_notice_and_holds_up_nobody(school, teacher):
    await school.restart(chat_messages_per_second=0.001)
    flooder = school.user()
    for number in range(MESSAGE_BURST + 50):
        if number == 99:  # The last place in the first batch.
            teacher.phone.send("/newclass 8a")
            teachers = school.api.delivered[-1]["update_id"]
        flooder.phone.press_data(flooder.last, "stop:1")
    await school.settle()
    assert "is ready" in teacher.last.text
    toasts = flooder.phone.toasts
    assert len(toasts) == MESSAGE_BURST + 1
    assert sum("too fast" in toast for toast in toasts) == 1
    async with school.database.read() as session:
        handled = await session.scalars(select(InboxEntry.update_id).order_by("handled_at"))
        assert list(handled).index(teachers) < 50
    school.wait(hours=1)
    assert "vocabulary quizzes" in (await flooder.say("/help")).text


async def test_too_many_files_are_refused_for_a_while(school, teacher):
    for _ in range(UPLOAD_BURST + 1):
        teacher.phone.send_file("words.csv", b"Hund,dog")
        teacher.phone.send("/cancel")
    await school.settle()
    assert sum("a lot of files" in message.text for message in teacher.phone.received) == 1
    school.wait(minutes=2)
    await teacher.upload("words.csv", b"Hund,dog")
    assert await school.count(Job) == 1


async def test_a_second_poller_is_named_and_outlasted(school, teacher, expected_complaints, caplog):
    expected_complaints.append("another program polls")
    await teacher.say("/help")
    school.api.fail_next("getUpdates", 409, "Conflict: terminated by other getUpdates request")
    await teacher.say("/help")
    assert "is ready" in (await teacher.say("/newclass 8a")).text
    assert "another program polls" in caplog.text


async def test_old_updates_and_labels_are_pruned(school, teacher):
    await teacher.upload("words.csv", b"Hund,dog")
    for days, left in ((1, 1), (2, 0)):
        school.wait(days=days)
        await tidy(school.database, Settings(), school.clock)
        assert await school.count(InboxEntry) == await school.count(LabelledMessage) == left


async def test_a_lesson_works_through_the_webhook_and_then_by_polling(school, webhook_url):
    learner, _ = await school.rivers_lesson()
    assert "2 of 3" in (await learner.take("floats")).text
    school.api.deliver(school.api.delivered[-1])
    await school.settle()
    assert await school.count(Answer) == 1
    await school.restart()
    assert "3 of 3" in (await learner.tap("bridge")).text


@pytest.mark.parametrize(
    ("secret", "body", "status"),
    [
        (None, b'{"update_id": 1}', 403),
        (SECRET[:-1], b'{"update_id": 1}', 403),
        ("ü" * 20, b'{"update_id": 1}', 403),
        (SECRET, b"\xff{", 400),
        (SECRET, b"[" * 5000, 400),
        (SECRET, b'{"update_id": "1"}', 400),
        (SECRET, b" " * (MAX_UPDATE_BYTES + 1), 413),
        (SECRET, b'{"update_id": 1, "something_new": {}}', 200),
    ],
    ids=lambda value: repr(value)[:24],
)
async def test_the_webhook_stores_only_updates_with_its_secret(
    school, webhook_url, secret, body, status
):
    async def parts():
        yield body

    headers = {SECRET_HEADER: secret} if secret else {}
    async with aiohttp.request("POST", webhook_url, data=parts(), headers=headers) as response:
        assert response.status == status
    assert await school.count(InboxEntry) == (status == 200)


async def test_a_webhook_that_telegram_cannot_reach_is_logged(
    school, teacher, expected_complaints, caplog, monkeypatch
):
    expected_complaints.append("cannot deliver")
    monkeypatch.setattr(receiver, "CHECK_WEBHOOK_EVERY_SECONDS", 0.05)
    await school.restart(
        webhook_url=f"{school.api.url}/no-proxy", webhook_port=free_port(), webhook_secret=SECRET
    )
    teacher.phone.send("/help")
    assert await school.api.cloud.changes.until(lambda: "404 Not Found" in caplog.text, PATIENCE)


def test_a_webhook_needs_a_secret():
    with pytest.raises(ValueError, match="a webhook needs one"):
        Settings(webhook_url="https://bot.example.org/hook")


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
@pytest.mark.parametrize("webhook", [False, True])
async def test_a_full_disk_acknowledges_nothing_and_recovers(api, tmp_path, webhook):
    url, teacher = f"sqlite:///{tmp_path / 'bot.db'}", api.phone(TEACHER, "Teacher")
    settings = {"teachers": TEACHER, "log": asyncio.subprocess.DEVNULL}
    async with BotProcess(api, url, webhook=webhook, **settings) as bot:
        api.cloud.webhook.longest_wait = 0.2
        teacher.send("/newclass 8a")
        await teacher.wait_for(lambda: "🏫 8a" in teacher.last.text, 60)
        assert await bot.status("healthz") == (200, "ok\n")

        process = psutil.Process(bot.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))  # Every write now fails.
        teacher.send("/newclass 8b")
        async with asyncio.timeout(60):
            while (await bot.status("healthz"))[0] == 200:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        assert api.unacknowledged == 1

        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        await teacher.wait_for(lambda: "🏫 8b" in teacher.last.text, 60)
        assert len(teacher.received) == 2
        _, metrics = await bot.status("metrics")
        assert 'clozebot_entries_total{outcome="done"} 2.0' in metrics
        assert "clozebot_retries_total{" in metrics
    assert bot.process.returncode == 0


@pytest.mark.sqlite
async def test_a_disk_that_fills_up_under_a_handler_sets_nothing_aside(
    school, teacher, expected_complaints, caplog
):
    expected_complaints.append("disk is full")
    async with school.database.write() as session:
        await session.execute(text("CREATE TABLE filler (bytes)"))
        await session.execute(
            text(
                "CREATE TRIGGER fill AFTER INSERT ON classes "
                "BEGIN INSERT INTO filler VALUES (zeroblob(2000000)); END"
            )
        )

    def limit(connection, *_):
        connection.cursor().execute("PRAGMA max_page_count = 300")

    event.listen(Pool, "checkout", limit)
    try:
        teacher.phone.send("/newclass 8a")
        async with asyncio.timeout(60):
            while "disk is full" not in caplog.text:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
    finally:
        event.remove(Pool, "checkout", limit)
    await school.restart()
    await school.settle()
    assert ["is ready" in message.text for message in teacher.phone.received] == [True]
    assert await school.count(SchoolClass) == 1
