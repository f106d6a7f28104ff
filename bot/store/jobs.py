"""Slow work for the worker process. A job's row goes once its result has been used."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum, auto

from sqlalchemy import Double, cast, delete, event, exists, extract, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, Session, mapped_column

from bot.store import inbox
from bot.store.base import FRESH_IDS, Json, Numbered, part_of
from bot.store.database import JOBS_CHANGED
from bot.store.inbox import InboxEntry, Topic

MAX_TRIES = 3
KEPT_FOR = timedelta(days=7)
# In seconds, by the database's clock: workers' own clocks need not agree.
NOW = cast(extract("epoch", func.now()), Double)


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


WRITING = (JobKind.QUIZ, JobKind.CHOICES, JobKind.STUDY)
UNFINISHED = (JobState.WAITING, JobState.RUNNING)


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
    ordered_at: Mapped[float] = mapped_column(Double, default=NOW)
    worker: Mapped[str | None]
    leased_until: Mapped[float | None] = mapped_column(Double)
    percent: Mapped[int] = mapped_column(default=0)
    request: Mapped[Json] = mapped_column(deferred=True)
    result: Mapped[Json | None] = mapped_column(deferred=True)
    file: Mapped[bytes | None] = mapped_column(deferred=True)  # coming in or going out


@event.listens_for(Job, "after_insert")
@event.listens_for(Job, "after_update")
def _mark_session(_mapper: object, _connection: object, job: Job) -> None:
    if session := Session.object_session(job):
        session.info[JOBS_CHANGED] = True


def announce(session: AsyncSession, job: Job, now: datetime) -> None:
    inbox.add_event(session, Topic.JOB_NEWS, person_id=job.owner_id, subject_id=job.id, due_at=now)


async def ordered_by(session: AsyncSession, owner_id: int) -> Sequence[Job]:
    """The jobs that this person asked for and is waiting on."""
    unasked = Job.kind.in_([JobKind.JUDGE, JobKind.SPARES])
    query = select(Job).where(Job.owner_id == owner_id, ~unasked).order_by(Job.id)
    return (await session.scalars(query)).all()


async def unfinished_kinds(session: AsyncSession) -> set[JobKind]:
    return set(await session.scalars(select(Job.kind).where(Job.state.in_(UNFINISHED)).distinct()))


async def withdraw(session: AsyncSession, kind: JobKind, set_id: int) -> None:
    await session.execute(delete(Job).where(Job.kind == kind, Job.set_id == set_id))


async def retry_failed_judging(session: AsyncSession) -> None:
    """Otherwise a model that once failed to load would leave marks provisional for ever."""
    failed = update(Job).where(
        Job.kind == JobKind.JUDGE, Job.state == JobState.FAILED, Job.tries <= MAX_TRIES
    )
    await session.execute(failed.values(state=JobState.WAITING, tries=0))


async def prune(session: AsyncSession) -> None:
    """Delete old jobs that failed, whose result could not be used, or whose file never came."""
    news_waits = exists().where(InboxEntry.topic == Topic.JOB_NEWS, InboxEntry.handled_at.is_(None))
    is_old = Job.ordered_at < NOW - KEPT_FOR.total_seconds()
    await session.execute(delete(Job).where(is_old, Job.state.not_in(UNFINISHED), ~news_waits))
