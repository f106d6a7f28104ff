"""The flagged options of a set that a teacher can still do something about."""

from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncSession

from bot.store import material
from bot.store.tables.material import Item, Option
from engine.statistics.figures import SetFigures
from engine.statistics.flags import Flag


@dataclass(frozen=True)
class Flagged:
    """`item` is the version to remedy: the one that was asked, or for a swap the latest."""

    item: Item
    option: Option
    flag: Flag


async def flagged(session: AsyncSession, set_id: int, figures: SetFigures) -> list[Flagged]:
    """Likely second right answers first."""
    raised = [
        (each.item, response.text, response.flag)
        for each in figures.items
        for response in each.responses
        if response.flag and each.item.options
    ]
    versions = await material.all_versions(session, set_id) if raised else []
    by_id = {item.id: item for item in versions}
    latest = {item.number: item for item in versions if not item.retired}
    found = {}
    for asked, text, flag in raised:
        item = by_id[asked.id] if flag is Flag.STRONGEST else latest.get(asked.number)
        if item and (option := next((o for o in item.offered if o.text == text), None)):
            found[item.number, text, flag] = Flagged(item, option, flag)
    return sorted(found.values(), key=lambda each: each.flag is not Flag.STRONGEST)
