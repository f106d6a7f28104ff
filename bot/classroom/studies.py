"""Comparing generators by learners' picks, and by teachers' ratings."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import results
from bot.classroom.access import GoneError, Visit
from bot.classroom.evidence import question_of
from bot.classroom.renewal import WRITTEN_BY_PEOPLE
from bot.store import answers, learning, material
from bot.store.tables.learning import OptionRating, Panel, Panellist
from bot.store.tables.material import Item, ItemSet, Option
from engine.learning.writers import AUTHOR, DEFAULT, study_writers
from engine.statistics.studies import PLAUSIBILITIES, Rate, Rating, pooled_rate

PANEL_PREFIX = "rate-"
KEY = "key"


def writers_of(option: Option) -> list[str]:
    """The generators that an option speaks for, whatever their model's version."""
    if option.origin in WRITTEN_BY_PEOPLE:
        return [AUTHOR]
    name, _, version = option.origin.rpartition("-")
    return study_writers(option.origin) or [DEFAULT if name else version]


async def rates(
    session: AsyncSession, set_id: int, assignment_ids: Sequence[int] | Select[int]
) -> dict[str, Rate]:
    """The key's share, then each generator's distracting rate, highest first."""
    items = [i for i in await material.all_versions(session, set_id) if i.options and not i.void]
    given = await answers.first_attempts(session, assignment_ids)
    counts: dict[str, dict[int, tuple[int, int]]] = defaultdict(dict)
    for item, figures in zip(items, results.analysed(items, given).items, strict=True):
        picks = {response.text: response.picks for response in figures.responses}
        # An option that turned out right distracts nobody.
        judged = [
            o for o in item.offered if figures.shown and (o.text == item.answer or not o.is_key)
        ]
        for option in judged:
            for writer in [KEY] if option.is_key else writers_of(option):
                picked, shown = counts[writer].get(item.number, (0, 0))
                counts[writer][item.number] = picked + picks[option.text], shown + figures.shown
    found = {writer: pooled_rate(list(each.values())) for writer, each in counts.items()}
    return dict(sorted(found.items(), key=lambda entry: (entry[0] != KEY, -entry[1].rate)))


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


async def rate(visit: Visit, subject: Subject, rating: Rating) -> None:
    if rating not in (None, *PLAUSIBILITIES):
        raise GoneError
    await visit.session.merge(
        OptionRating(option_id=subject.option.id, person_id=visit.person.id, plausibility=rating)
    )
    subject.ratings[visit.person.id] = rating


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
    if set_id is None or not visit.is_teacher:
        raise GoneError
    await visit.session.merge(Panellist(set_id=set_id, person_id=visit.person.id))
    return set_id
