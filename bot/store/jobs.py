"""Slow work for the worker process. A job's row goes once its teacher has the result."""

from collections.abc import Sequence
from enum import StrEnum, auto

from sqlalchemy import ForeignKey, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import FRESH_IDS, Json, Numbered


class JobState(StrEnum):
    WAITING = auto()
    RUNNING = auto()
    DONE = auto()
    FAILED = auto()


class Job(Numbered):
    __tablename__ = "jobs"
    __table_args__ = FRESH_IDS

    teacher_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    title: Mapped[str]
    text: Mapped[str]
    state: Mapped[JobState] = mapped_column(default=JobState.WAITING)
    tries: Mapped[int] = mapped_column(default=0)
    percent: Mapped[int] = mapped_column(default=0)
    result: Mapped[Json | None]
    fault: Mapped[str | None]


async def open_jobs(session: AsyncSession, teacher_id: int) -> Sequence[Job]:
    return (await session.scalars(select(Job).where(Job.teacher_id == teacher_id))).all()


async def next_job(session: AsyncSession) -> Job | None:
    """The oldest unfinished job. There is one worker, so one left running was interrupted."""
    unfinished = Job.state.in_([JobState.WAITING, JobState.RUNNING])
    return await session.scalar(select(Job).where(unfinished).order_by(Job.id).limit(1))
