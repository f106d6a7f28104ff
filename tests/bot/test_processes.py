"""`clozebot run`, its worker and `clozebot export` as real processes."""

import asyncio
import re
import signal
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.bot.machine import eventually, say, until
from tests.bot.school import ANIMALS, TEACHER, code_in, labels

SAMPLE = Path(__file__).parents[2] / "bot" / "demo" / "sample.txt"


async def join(api, code, number):
    phone = api.phone(number, "Learner")
    await say(phone, f"/start {code}", "your name")
    await say(phone, f"Learner {number}", "Welcome")
    return phone


def worker_of(bot):
    (worker,) = psutil.Process(bot.pid).children()
    return worker


@pytest.mark.parametrize("source", ["sample", pytest.param("article", marks=pytest.mark.sqlite)])
async def test_a_lesson_from_pasted_text_to_distracting_rates(api, machine, request, source):
    if source == "article":
        path = request.getfixturevalue("shared") / "data" / "texts" / "en" / "amsterdam.txt"
    else:
        path = SAMPLE
    bot = await machine.start("run")
    teacher = api.phone(TEACHER, "Teacher")
    code = code_in(await say(teacher, "/newclass 8a", "is ready"))
    progress = await say(teacher, f"/cloze Reading\n{path.read_text('utf-8')}", "⏳")
    # Learners are served while the worker writes.
    learners = [await join(api, code, number) for number in (1, 2, 3, 4)]
    preview = (await until(teacher, "📄 Reading")).text
    assert progress.text.endswith("done.")
    questions = [
        (stem, options.split(" · "))
        for stem, options in re.findall(r"^\d+\. (.*____.*)\n✅ (.*)$", preview, re.MULTILINE)
    ]
    assert len(questions) >= 8
    assert f"{len(questions)} questions" in preview

    await say(teacher, "/push Reading to 8a", "4 learners")
    # For each question, the option that each learner picks. 0 is the key.
    plan = [[0, 0, 0, 0] for _ in questions]
    plan[0], plan[2] = [0, 0, 0, 3], [1, 1, 2, 0]
    for place, learner in enumerate(learners):
        learner.press(await until(learner, "📚 New work"), "Start")
        for number, ((stem, options), picks) in enumerate(zip(questions, plan, strict=True), 1):
            question = await until(learner, f"{number} of {len(questions)}\n{stem}")
            assert sorted(labels(question)[:4]) == sorted(options)
            learner.press(question, options[picks[place]])
        retry = await until(learner, "Once more · 1 of 1")
        learner.press(
            retry,
            next(
                options[0]
                for stem, options in questions
                if stem in retry.text.split("Once more")[1]
            ),
        )
        await until(learner, f"🏁 Reading: {len(questions) - 1} of {len(questions)}")

    _, _, _, hardest, second, *_ = (await say(teacher, "/stats Reading", "📊")).text.split("\n\n")
    stem, options = questions[2]
    assert hardest.splitlines() == [
        f"3. {stem}",
        "1 of 4 right",
        f"✅ {options[0]}: 1 (25%)",
        f"❌ {options[1]}: 2 (50%)",
        f"❌ {options[2]}: 1 (25%)",
        f"❌ {options[3]}: 0 (0%)",
    ]
    assert f"❌ {questions[0][1][3]}: 1 (25%)" in second

    columns = ("set", "item", "option", "is_key", "shown", "picks", "distracting_rate")
    exported = [tuple(row[c] for c in columns) for row in await machine.export("options")]
    assert exported == [
        ("Reading", stem, option, str(int(i == 0)), "4", str(count), str(count / 4))
        for (stem, options), picks in zip(questions, plan, strict=True)
        for i, option in enumerate(options)
        for count in [picks.count(i)]
    ]
    answers = [row for row in await machine.export("answers") if row["purpose"] == "first"]
    assert len(answers) == 4 * len(questions)
    assert [(a["learner"], a["response"]) for a in answers if a["verdict"] == "wrong"] == [
        ("Learner 1", options[1]),
        ("Learner 2", options[1]),
        ("Learner 3", options[2]),
        ("Learner 4", questions[0][1][3]),
    ]

    children = psutil.Process(bot.pid).children()  # The worker, and the process for reports.
    bot.send_signal(signal.SIGTERM)
    assert await bot.wait() == 0
    assert [child.is_running() for child in children] == [False, False]
    assert "Traceback" not in machine.log.read_text()


async def test_killing_the_bot_loses_no_acknowledged_answer_and_ends_its_worker(api, machine):
    bot = await machine.start("run")
    teacher = api.phone(TEACHER, "Teacher")
    code = code_in(await say(teacher, "/newclass 8a", "is ready"))
    learners = [await join(api, code, number) for number in range(1, 21)]
    await say(teacher, ANIMALS, "3 cards")
    teacher.send("/push Animals to 8a")
    for learner in learners:
        learner.press(await until(learner, "📚 New work"), "Start")
        await until(learner, "1 of 3")
    worker = worker_of(bot)
    for learner in learners:
        learner.send("=1+1")
    while api.unacknowledged:  # noqa: ASYNC110
        await asyncio.sleep(0)
    bot.kill()
    await bot.wait()

    await machine.start("run")
    for learner in learners:
        # If the kill came before the bot had noted that the question was sent, it asks.
        await learner.wait_for(lambda p=learner: re.search("2 of 3|not counted", p.last.text), 400)
        if "not counted" in learner.last.text:
            learner.press(learner.last, "is my answer")
        await until(learner, "2 of 3")
    assert [row["response"] for row in await machine.export("answers")] == ["'=1+1"] * 20

    async def worker_has_ended():
        with suppress(psutil.NoSuchProcess):
            return worker.status() == psutil.STATUS_ZOMBIE
        return True

    assert await eventually(worker_has_ended)


async def test_a_killed_worker_is_replaced_and_a_refused_text_is_explained(api, machine):
    bot = await machine.start("run")
    teacher = api.phone(TEACHER, "Teacher")
    finnish = "Koira juoksee joka aamu lasten kanssa kouluun ja odottaa siellä. " * 5
    await say(teacher, f"/cloze Koira\n{finnish}", "⏳")
    worker_of(bot).kill()
    assert "English" in (await until(teacher, "did not work")).text


async def test_with_no_teacher_the_start_prints_a_link_that_works_once(api, machine):
    bot = await machine.start("run", teachers=None)
    await bot.stdout.readline()
    code = (await bot.stdout.readline()).decode().split("start=")[1].strip()
    await say(api.phone(1, "First"), f"/start {code}", "You are a teacher")
    await say(api.phone(2, "Second"), f"/start {code}", "has been used")
    bot.terminate()
    await bot.wait()
    bot = await machine.start("run", teachers=None)
    await say(api.phone(3, "Third"), "/start", "I run vocabulary quizzes")
    bot.terminate()
    assert (await bot.communicate())[0] == b""


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["run"], {"token": None}, "CLOZEBOT_TOKEN is not set"),
        (["run"], {"token": "99:unknown-secret"}, "Telegram refused CLOZEBOT_TOKEN"),
        (["run"], {"token": "my secret"}, "not a bot token"),
        (["run"], {"teachers": "@someone"}, "numeric Telegram user ids"),
        (["run"], {"database_url": "bot.db"}, "CLOZEBOT_DATABASE_URL cannot be used"),
        (["run"], {"database_url": "mysql://me:secret@/db"}, "write it as sqlite:///FILE or"),
        (["run"], {"database_url": "sqlite:///."}, "database at . cannot be opened"),
        (["run"], {"retention_days": "0", "webhook_port": "x"}, "1. CLOZEBOT_WEBHOOK_PORT is not"),
        (["export", "options"], {"database_url": "sqlite:///none.db"}, "no database at none.db"),
    ],
)
async def test_a_bad_setting_stops_the_start_with_one_line(machine, arguments, settings, cause):
    process = await machine.start(*arguments, **settings)
    assert await process.wait() == 1
    (line,) = machine.log.read_text().splitlines()
    assert cause in line
    assert "secret" not in line


@pytest.mark.sqlite
async def test_a_misspelt_setting_and_a_taken_port_are_named(api, machine):
    await machine.run("run", teacher="5", status_port=api.url.rpartition(":")[2], status=1)
    log = machine.log.read_text()
    assert (
        "CLOZEBOT_TEACHER is no setting and has no effect. Did you mean CLOZEBOT_TEACHERS?" in log
    )
    assert "already in use). Change CLOZEBOT_STATUS_HOST or CLOZEBOT_STATUS_PORT." in log
    assert "is running" not in log


@pytest.mark.sqlite
async def test_settings_come_from_a_dotenv_file_and_a_revoked_token_stops_the_bot(api, machine):
    (machine.folder / ".env").write_text(f'CLOZEBOT_TOKEN="{api.token}"\r\n', "utf-8-sig")
    bot = await machine.start("run", token=None)
    teacher = api.phone(TEACHER, "Teacher")
    await say(teacher, "/start", "A lesson in four steps")
    api.fail_next("sendMessage", 401, "Unauthorized")
    teacher.send("/help")
    assert await bot.wait() == 1
    assert "Telegram refused CLOZEBOT_TOKEN" in machine.log.read_text().splitlines()[-1]
