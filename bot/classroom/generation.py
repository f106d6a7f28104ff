"""Ordering questions from the worker, and taking delivery."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import sets
from bot.store import inbox, jobs
from bot.store.inbox import Topic
from bot.store.jobs import Job, JobState
from bot.store.tables import ItemSet, Person
from engine.errors import InputError
from engine.items import Distractor, Question

MAX_OPEN_JOBS = 5
MAX_TRIES = 3
OUR_FAULT = "Something went wrong on my side. Please try again, or try a shorter text."


async def order(session: AsyncSession, teacher: Person, title: str, text: str) -> Job:
    if len(await jobs.open_jobs(session, teacher.id)) >= MAX_OPEN_JOBS:
        raise InputError(f"I am still working on {MAX_OPEN_JOBS} of your texts. Try again shortly.")
    job = Job(teacher_id=teacher.id, title=title, text=text)
    session.add(job)
    await session.flush()
    return job


async def cancel(session: AsyncSession, teacher: Person) -> Sequence[Job]:
    cancelled = await jobs.open_jobs(session, teacher.id)
    for job in cancelled:
        await session.delete(job)
    return cancelled


async def take_next(session: AsyncSession, now: datetime) -> Job | None:
    while job := await jobs.next_job(session):
        if job.tries < MAX_TRIES:
            job.state, job.tries = JobState.RUNNING, job.tries + 1
            return job
        fail(session, job, OUR_FAULT, now)  # This text keeps bringing the worker down.
    return None


def _announce(session: AsyncSession, job: Job, now: datetime) -> None:
    inbox.add_event(
        session, Topic.JOB_NEWS, person_id=job.teacher_id, subject_id=job.id, due_at=now
    )


def advance(session: AsyncSession, job: Job, percent: int, now: datetime) -> None:
    job.percent = percent
    _announce(session, job, now)


def fail(session: AsyncSession, job: Job, fault: str, now: datetime) -> None:
    job.state, job.fault = JobState.FAILED, fault
    _announce(session, job, now)


def complete(
    session: AsyncSession,
    job: Job,
    questions: Sequence[Question],
    notes: Sequence[str],
    now: datetime,
) -> None:
    if not questions:
        fail(
            session, job, " ".join(["I found no gap that makes a fair question.", *notes[:5]]), now
        )
        return
    job.state = JobState.DONE
    job.result = {"questions": [asdict(question) for question in questions], "notes": list(notes)}
    _announce(session, job, now)


async def collect(
    session: AsyncSession, teacher: Person, job: Job, now: datetime
) -> tuple[ItemSet, list[str]]:
    """Turn a finished job into the teacher's set, with the generator's notes."""
    assert job.result is not None
    questions = [
        Question(q["stem"], q["key"], tuple(Distractor(**d) for d in q["distractors"]))
        for q in job.result["questions"]
    ]
    await session.delete(job)
    item_set = await sets.save_questions(session, teacher, job.title, questions, now)
    return item_set, job.result["notes"]
