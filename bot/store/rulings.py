"""Queries on the verdicts on typed responses."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.jobs import UNFINISHED, Job
from bot.store.tables.work import Ruling
from bot.store.together import batched

_SOME = select(Ruling).where(
    Ruling.item_id.in_(bindparam("items")), Ruling.response_key.in_(bindparam("keys"))
)
_LONGEST_WAIT = select(func.min(Ruling.asked_at)).join(Job).where(Job.state.in_(UNFINISHED))


async def _some(
    session: AsyncSession, item_and_key: list[tuple[int, str]]
) -> dict[tuple[int, str], Ruling]:
    item_ids, keys = (list(set(values)) for values in zip(*item_and_key, strict=True))
    found = await session.scalars(_SOME, {"items": item_ids, "keys": keys})
    return {(ruling.item_id, ruling.response_key): ruling for ruling in found}


async def on(session: AsyncSession, item_id: int, key: str) -> Ruling | None:
    if ruling := await batched(_some)(session, (item_id, key)):
        return ruling
    # A classmate in the same batch may have made it since.
    return (await _some(session, [(item_id, key)])).get((item_id, key))


async def for_item(session: AsyncSession, item_id: int) -> Sequence[Ruling]:
    return (await session.scalars(select(Ruling).where(Ruling.item_id == item_id))).all()


@batched
async def any_asked_by(session: AsyncSession, moments: list[datetime]) -> dict[datetime, bool]:
    """Has the worker yet to judge anything that it was asked to by then?"""
    since = await session.scalar(_LONGEST_WAIT)
    return {moment: since is not None and since <= moment for moment in moments}
