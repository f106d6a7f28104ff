"""Many learners' turns in one transaction, with one query where each would make its own.

A rule is written for one learner and awaits a `batched` query like any other. Under `together`
its turn then pauses until all the others have paused too, and one statement answers them all.
Nothing is cached between statements, so a turn sees what it would see alone.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar, cast

from sqlalchemy import bindparam, inspect, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm.interfaces import ORMOption

from bot.store.base import Base

Key = TypeVar("Key")
Value = TypeVar("Value")
Row = TypeVar("Row", bound=Base)
Query = Callable[[AsyncSession, list[Key]], Awaitable[Mapping[Key, Value]]]
Lookup = Callable[[AsyncSession, Key], Awaitable[Value | None]]

IDS_AT_ONCE = 1000


class _Group:
    def __init__(self) -> None:
        # A session does one thing at a time, so only the holder of the floor runs.
        self.floor = asyncio.Lock()
        self.asked: dict[Query[Any, Any], list[tuple[Any, asyncio.Future[Any]]]] = defaultdict(list)

    async def ask(self, query: Query[Key, Value], key: Key) -> Value | None:
        reply: asyncio.Future[Value | None] = asyncio.get_running_loop().create_future()
        self.asked[query].append((key, reply))
        self.floor.release()
        try:
            return await reply
        finally:
            await self.floor.acquire()

    async def reply(self, session: AsyncSession) -> None:
        """Make the query that most are waiting for. The rest wait for others to catch up."""
        query = max(self.asked, key=lambda each: len(self.asked[each]))
        asked = self.asked.pop(query)
        found = await query(session, [key for key, _ in asked])
        for key, reply in asked:
            reply.set_result(found.get(key))


async def together(
    session: AsyncSession, turns: Sequence[Callable[[], Awaitable[Value]]]
) -> list[Value | Exception]:
    """Each turn's result or error. After an error, the transaction must be rolled back."""
    group = session.info["group"] = _Group()

    async def take(turn: Callable[[], Awaitable[Value]]) -> Value | Exception:
        await group.floor.acquire()
        try:
            return await turn()
        except Exception as error:
            return error
        finally:
            if group.floor.locked():  # A cancelled turn may not have got it back.
                group.floor.release()

    tasks = [asyncio.create_task(take(turn)) for turn in turns]
    try:
        while True:
            await asyncio.sleep(0)  # Those that have their reply queue for the floor first.
            async with group.floor:
                if not group.asked:
                    return [await task for task in tasks]
                await group.reply(session)
    except BaseException:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        raise
    finally:
        del session.info["group"]


async def _one(query: Query[Key, Value], session: AsyncSession, key: Key) -> Value | None:
    group: _Group | None = session.info.get("group")
    return await group.ask(query, key) if group else (await query(session, [key])).get(key)


def batched(query: Query[Key, Value]) -> Lookup[Key, Value]:
    """From a query for many keys, the one for a single key. It gives None if that has no value."""
    return partial(_one, query)


class Rows(Generic[Row]):
    """`session.get`, batched."""

    def __init__(self, table: type[Row], *options: ORMOption) -> None:
        self._mapper = inspect(table)
        (self._id,) = self._mapper.primary_key
        self._query = select(table).where(self._id.in_(bindparam("ids"))).options(*options)

    def _at_hand(self, session: AsyncSession, row_id: int) -> Row | None:
        row = session.identity_map.get(self._mapper.identity_key_from_primary_key((row_id,)))
        is_fresh = row is not None and not inspect(row, raiseerr=True).expired
        return cast(Row, row) if is_fresh else None

    async def __call__(self, session: AsyncSession, row_id: int) -> Row | None:
        return self._at_hand(session, row_id) or await _one(self.all, session, row_id)

    async def all(self, session: AsyncSession, ids: Collection[int]) -> dict[int, Row]:
        found = {each: row for each in set(ids) if (row := self._at_hand(session, each))}
        missing = list(set(ids) - found.keys())
        for start in range(0, len(missing), IDS_AT_ONCE):
            rows = await session.scalars(self._query, {"ids": missing[start : start + IDS_AT_ONCE]})
            found |= {getattr(row, self._id.name): row for row in rows.unique()}
        # The session forgets a row that nothing else refers to.
        session.info.setdefault("kept", set()).update(found.values())
        return found
