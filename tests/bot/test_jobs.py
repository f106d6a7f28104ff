"""Limits on jobs, their turns at the real models, and their pruning."""

import re
from pathlib import Path

import psutil
import pytest
from sqlalchemy import select, update

from bot.classroom.background import MAX_OPEN_JOBS, WRITING_BURST
from bot.jobs import tasks
from bot.service import tidy
from bot.settings import Settings
from bot.store import jobs
from bot.store.jobs import MAX_TRIES, Job, JobKind, JobState
from engine.cloze.quiz import make_quiz
from tests.bot.machine import PATIENCE, say, until
from tests.bot.school import OTHER_TEACHER, TEACHER

TEXT = (Path(__file__).parents[2] / "bot" / "demo" / "sample.txt").read_text("utf-8")[:1500]
SHORT = "/cloze Short\nBees make [honey] from the nectar of flowers."


def long_text(gaps):
    return "/cloze Long\n" + re.sub(r"\b([a-z]{4,})\b", r"[\1]", TEXT, count=gaps)


async def test_a_teacher_has_only_so_many_jobs_at_once_and_in_an_hour(school, teacher):
    for _ in range(WRITING_BURST // MAX_OPEN_JOBS):
        for _ in range(MAX_OPEN_JOBS):
            assert "getting ready" in (await teacher.say(SHORT)).text
        assert "still working on 5 things" in (await teacher.say(SHORT)).text
        await teacher.say("/cancel")  # The refused text's draft,
        await teacher.say("/cancel")  # and then the jobs.
    await school.restart()
    assert "written a lot" in (await teacher.say(SHORT)).text
    assert "getting ready" in (await school.user(OTHER_TEACHER).say(SHORT)).text
    school.wait(minutes=2)
    assert "getting ready" in (await teacher.say(SHORT)).text
    assert "written a lot" in (await teacher.say(SHORT)).text


@pytest.mark.sqlite
async def test_a_short_text_and_a_typed_answer_overtake_a_long_text(school, teacher, monkeypatch):
    def without_end_if_long(text, *arguments, **options):
        while "Bees make [honey]" not in text:
            make_quiz(text, *arguments, **options)
        return make_quiz(text, *arguments, **options)

    monkeypatch.setattr(tasks, "make_quiz", without_end_if_long)
    (learner,) = await school.animals_lesson(1)
    await learner.tap("Start")
    school.start_worker()
    await learner.say("the hound")  # Waits for the judge to load.
    teacher.phone.send(long_text(10))
    await until(teacher.phone, "%")
    other = school.user(OTHER_TEACHER).phone
    learner.phone.send("the kitten")
    await say(other, SHORT, "📄 Short")
    await until(learner.phone, "3 of 3")
    async with school.database.read() as session:
        assert (await session.execute(select(Job.title, Job.state))).all() == [("Long", "running")]
    assert "Cancelled" in (await teacher.say("/cancel")).text
    assert "📄 Short" in (await teacher.say(SHORT)).text


@pytest.mark.postgresql
async def test_a_text_that_one_worker_began_is_finished_by_the_next(api, machine):
    await machine.run("worker", status=1)
    assert "There is no database" in machine.log.read_text()
    await machine.start("run", "--no-worker")
    teacher = api.phone(TEACHER, "Teacher")
    await say(teacher, long_text(6), "⏳")
    first = await machine.start("worker", token=None, lease_seconds="3600")
    await teacher.wait_for(lambda: re.search("%|📄", teacher.last.text), PATIENCE)
    (child,) = psutil.Process(first.pid).children()
    await machine.stop(first)
    assert not child.is_running()
    await machine.start("worker", token=None)
    await until(teacher, "📄 Long")
    assert "Traceback" not in machine.log.read_text()


async def add_jobs(school, kind, **states):
    await school.teacher.say("/start")
    async with school.database.write() as session:
        for title, (state, tries) in states.items():
            usual = {"kind": kind, "owner_id": TEACHER, "request": {}}
            session.add(Job(title=title, state=state, tries=tries, **usual))


async def titles(school, *conditions):
    async with school.database.read() as session:
        return set(await session.scalars(select(Job.title).where(*conditions)))


async def test_old_jobs_are_pruned_unless_they_are_still_to_be_done(school):
    await add_jobs(school, JobKind.IMPORT, **{state.value: (state, 1) for state in JobState})
    async with school.database.write() as session:
        await session.execute(update(Job).values(ordered_at=Job.ordered_at - 8 * 24 * 3600))
    await add_jobs(school, JobKind.JUDGE, recent=(JobState.FAILED, 1))
    await tidy(school.database, Settings(), school.clock)
    assert await titles(school) == {"waiting", "running", "recent"}


async def test_failed_judging_is_retried_unless_it_kills_workers(school):
    failed = JobState.FAILED
    await add_jobs(school, JobKind.JUDGE, no_model=(failed, 1), poison=(failed, MAX_TRIES + 1))
    async with school.database.write() as session:
        await jobs.retry_failed_judging(session)
    assert await titles(school, Job.state == JobState.WAITING) == {"no_model"}
