"""How workers share the jobs. A row lock decides who takes one, and a lease says who has it.

A worker renews its lease while it works. If it dies or is cut off, the lease runs out and another
takes the job. From then on, nothing that the first one writes is accepted.
"""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased, undefer

from bot.store.jobs import NOW, UNFINISHED, Job, JobKind, JobState

_earlier = aliased(Job)


@dataclass(frozen=True)
class Wanted:
    """The jobs that a worker has room for."""

    kinds: Collection[JobKind]
    running: Collection[int]
    last_owner_id: int  # The turn goes round the owners, so a long queue holds up only its own.
    one_for_each_owner: bool
    interrupted_too: bool


@dataclass(frozen=True)
class Leases:
    worker: str
    seconds: float

    def _next(self, wanted: Wanted) -> Select[int]:
        # A worker that is restarted keeps its name, and need not wait for its own leases to end.
        is_abandoned = (Job.leased_until < NOW) | (Job.worker == self.worker)
        query = select(Job.id).where(
            Job.kind.in_(wanted.kinds),
            (Job.state == JobState.WAITING) | ((Job.state == JobState.RUNNING) & is_abandoned),
            Job.id.not_in(wanted.running),
        )
        if not wanted.interrupted_too:
            query = query.where(Job.tries == 0)
        if wanted.one_for_each_owner:
            query = query.where(
                ~exists().where(
                    _earlier.owner_id == Job.owner_id,
                    _earlier.id < Job.id,
                    _earlier.kind.in_(wanted.kinds),
                    _earlier.state.in_(UNFINISHED),
                )
            )
        return query.order_by(Job.owner_id <= wanted.last_owner_id, Job.owner_id, Job.id).limit(1)

    def _held(self, job_ids: Collection[int]) -> ColumnElement[bool]:
        return Job.id.in_(job_ids) & (Job.worker == self.worker) & (Job.state == JobState.RUNNING)

    async def any_to_take(self, session: AsyncSession, wanted: Wanted) -> bool:
        """Needs no lock, so an idle worker keeps no one waiting."""
        return await session.scalar(self._next(wanted)) is not None

    async def take(self, session: AsyncSession, wanted: Wanted) -> Job | None:
        job_id = await session.scalar(self._next(wanted).with_for_update(skip_locked=True, of=Job))
        if job_id is None:
            return None
        lease = {"worker": self.worker, "leased_until": NOW + self.seconds}
        taken = update(Job).values(state=JobState.RUNNING, tries=Job.tries + 1, **lease)
        await session.execute(taken.where(Job.id == job_id))
        return await session.get_one(Job, job_id, options=[undefer("*")])

    async def renew(self, session: AsyncSession, job_id: int) -> Job | None:
        """The job, locked. None if it was cancelled, or another worker has taken it."""
        renewed = update(Job).where(self._held([job_id])).values(leased_until=NOW + self.seconds)
        is_held = await session.scalar(renewed.returning(Job.id))
        return await session.get(Job, job_id) if is_held else None

    async def hand_back(self, session: AsyncSession, job_ids: Collection[int]) -> None:
        """For a worker that is stopped. The jobs are not at fault, so their tries do not count."""
        waiting = update(Job).values(state=JobState.WAITING, tries=Job.tries - 1)
        await session.execute(waiting.where(self._held(job_ids)))
