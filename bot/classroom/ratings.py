"""Teachers' ratings of wrong options, given blind, and the panel that gives them."""

import secrets
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom.access import GoneError, Visit
from bot.classroom.evidence import question_of
from bot.classroom.studies import writers_of
from bot.store import learning, material
from bot.store.tables.learning import OptionRating, Panel, Panellist, RatingsReader
from bot.store.tables.material import Item, ItemSet, Option
from engine.errors import InputError
from engine.sentences import sentence
from engine.statistics.studies import PLAUSIBILITIES, Rating

PANEL_PREFIX = "rate-"


@dataclass(frozen=True)
class Subject:
    """A wrong option as it is rated: the same in every version of its question."""

    item: Item
    option: Option
    ratings: dict[int, Rating]  # by teacher


async def subjects(session: AsyncSession, set_id: int) -> list[Subject]:
    """The options now on offer, and earlier ones that have been rated.

    Within a question their order is mixed, or it would give away who wrote which.
    """
    ratings = defaultdict[int, dict[int, Rating]](dict)
    for rating in await learning.ratings_in(session, set_id):
        ratings[rating.option_id][rating.person_id] = rating.plausibility
    found: dict[object, Subject] = {}
    for item in await material.all_versions(session, set_id):
        wrong = [option for option in item.offered if option.text != item.answer]
        for option in sorted(wrong, key=lambda o: Random(item.prompt + o.text).random()):
            earlier = found.pop((question_of(item), option.text), None)
            given = (earlier.ratings if earlier else {}) | ratings[option.id]
            found[question_of(item), option.text] = Subject(item, option, given)
    return [each for each in found.values() if each.ratings or is_current(each)]


def is_current(subject: Subject) -> bool:
    return not (subject.item.retired or subject.item.void)


def by_writer(rated: Iterable[Subject]) -> dict[str, list[list[Rating]]]:
    found = defaultdict(list)
    for subject in rated:
        for writer in writers_of(subject.option) if subject.ratings else ():
            found[writer].append(list(subject.ratings.values()))
    return dict(sorted(found.items()))


async def set_to_rate(visit: Visit, set_id: int) -> ItemSet:
    """One that they teach, or that a colleague has asked them to rate."""
    seat = await visit.session.get(Panellist, (set_id, visit.person.id))
    if seat and visit.is_teacher:
        return await visit.session.get_one(ItemSet, set_id)
    return await visit.taught_set(set_id)


async def has_read(visit: Visit, set_id: int) -> bool:
    return await visit.session.get(RatingsReader, (set_id, visit.person.id)) is not None


async def note_reading(visit: Visit, set_id: int) -> None:
    await visit.session.merge(RatingsReader(set_id=set_id, person_id=visit.person.id))


async def to_rate(visit: Visit, set_id: int) -> list[Subject]:
    """Whoever has read the results can rate only options that no other teacher has rated."""
    current = filter(is_current, await subjects(visit.session, set_id))
    if await has_read(visit, set_id):
        return [each for each in current if each.ratings.keys() <= {visit.person.id}]
    return list(current)


async def rate(visit: Visit, set_id: int, option_id: int, rating: Rating) -> None:
    if rating not in (None, *PLAUSIBILITIES):
        raise GoneError
    if not any(each.option.id == option_id for each in await to_rate(visit, set_id)):
        raise InputError(sentence("That option has changed, or you have seen the results."))
    await visit.session.merge(
        OptionRating(option_id=option_id, person_id=visit.person.id, plausibility=rating)
    )


async def panel_code(visit: Visit, item_set: ItemSet) -> str:
    panel = await visit.session.get(Panel, item_set.id)
    if panel is None:
        panel = Panel(set_id=item_set.id, code=PANEL_PREFIX + secrets.token_hex(16))
        visit.session.add(panel)
    return panel.code


async def close_panel(visit: Visit, item_set: ItemSet) -> None:
    """The link stops working, and those who followed it lose the set. Their ratings stay."""
    if panel := await visit.session.get(Panel, item_set.id):
        await visit.session.delete(panel)


async def join_panel(visit: Visit, code: str) -> int:
    """The link shows keys, so it works for teachers alone. Returns the set's id."""
    set_id = await visit.session.scalar(select(Panel.set_id).where(Panel.code == code))
    if set_id is None:
        raise InputError(sentence("This link has been closed. Please ask for a new one."))
    if not visit.is_teacher:
        raise InputError(
            sentence("This link is for teachers. Ask its sender to /invite you first.")
        )
    await visit.session.merge(Panellist(set_id=set_id, person_id=visit.person.id))
    return set_id
