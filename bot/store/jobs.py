"""Slow work for the worker process. A job's row goes once its result has been used."""

from collections.abc import Collection, Sequence
from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store import inbox
from bot.store.base import FRESH_IDS, Json, Numbered, part_of
from bot.store.inbox import Topic


class JobKind(StrEnum):
    QUIZ = auto()
    CHOICES = auto()
    IMPORT = auto()
    EXPORT = auto()
    JUDGE = auto()
    SPARES = auto()
    STUDY = auto()


class JobState(StrEnum):
    FETCHING = auto()  # its file is still on Telegram
    WAITING = auto()
    RUNNING = auto()
    DONE = auto()
    FAILED = auto()


class Job(Numbered):
    __tablename__ = "jobs"
    __table_args__ = FRESH_IDS

    kind: Mapped[JobKind]
    owner_id: Mapped[int] = part_of("people.id")
    set_id: Mapped[int | None] = part_of("sets.id")  # the set that the result is added to
    ruling_id: Mapped[int | None] = part_of("rulings.id")  # the one that is to be settled
    title: Mapped[str]
    state: Mapped[JobState]
    tries: Mapped[int] = mapped_column(default=0)
    percent: Mapped[int] = mapped_column(default=0)
    request: Mapped[Json] = mapped_column(deferred=True)
    result: Mapped[Json | None] = mapped_column(deferred=True)
    file: Mapped[bytes | None] = mapped_column(deferred=True)  # coming in or going out


def announce(session: AsyncSession, job: Job, now: datetime) -> None:
    inbox.add_event(session, Topic.JOB_NEWS, person_id=job.owner_id, subject_id=job.id, due_at=now)


async def ordered_by(session: AsyncSession, owner_id: int) -> Sequence[Job]:
    """The jobs that this person asked for and is waiting on."""
    unasked = Job.kind.in_([JobKind.JUDGE, JobKind.SPARES])
    query = select(Job).where(Job.owner_id == owner_id, ~unasked)
    return (await session.scalars(query)).all()


async def withdraw(session: AsyncSession, kind: JobKind, set_id: int) -> None:
    await session.execute(delete(Job).where(Job.kind == kind, Job.set_id == set_id))


async def next_job_id(session: AsyncSession, kinds: Collection[JobKind]) -> int | None:
    """The oldest unfinished job. There is one worker, so one left running was interrupted."""
    unfinished = Job.state.in_([JobState.WAITING, JobState.RUNNING])
    query = select(Job.id).where(unfinished, Job.kind.in_(kinds))
    return await session.scalar(query.order_by(Job.id).limit(1))


async def retry_failed_judging(session: AsyncSession) -> None:
    """Otherwise a model that once failed to load would leave marks provisional for ever."""
    failed = update(Job).where(Job.kind == JobKind.JUDGE, Job.state == JobState.FAILED)
    await session.execute(failed.values(state=JobState.WAITING, tries=0))
