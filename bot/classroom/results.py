"""Scores and item figures, derived from the answer log each time."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncSession

from bot.store import answers, people, work
from bot.store.tables import Assignment, Item, ItemSet
from engine.grading.verdict import Verdict
from engine.statistics.items import ItemFigures, Response, score


@dataclass(frozen=True)
class Standing:
    """How far one learner is with one assignment."""

    name: str
    answered: int
    score: float
    reachable: bool


async def item_figures(session: AsyncSession, item_set: ItemSet) -> list[tuple[Item, ItemFigures]]:
    """First attempts at each item, in the set's order. Options that nobody picked are included."""
    picks: dict[int, int] = {}
    typed: dict[int, list[Response]] = defaultdict(list)
    for item_id, option_id, text, verdict, count in await answers.first_attempt_counts(
        session, item_set.id
    ):
        if option_id is None:
            typed[item_id].append(Response(text, verdict, count))
        else:
            picks[option_id] = count

    def figures(item: Item) -> ItemFigures:
        options = [
            Response(o.text, Verdict.CORRECT if o.is_key else Verdict.WRONG, picks.get(o.id, 0))
            for o in item.options
        ]
        return ItemFigures.of(options + typed[item.id])

    return [(item, figures(item)) for item in await work.items_of(session, item_set.id)]


async def hardest_first(session: AsyncSession, item_set: ItemSet) -> list[tuple[Item, ItemFigures]]:
    """The items that someone has answered."""
    answered = [pair for pair in await item_figures(session, item_set) if pair[1].shown]
    return sorted(answered, key=lambda pair: (pair[1].facility, -pair[1].shown))


async def standings(session: AsyncSession, assignment: Assignment) -> list[Standing]:
    counts: dict[int, Counter[Verdict]] = defaultdict(Counter)
    for person_id, verdict, count in await answers.verdict_counts(session, assignment.id):
        counts[person_id][verdict] = count
    return [
        Standing(m.name, counts[m.person_id].total(), score(counts[m.person_id]), reachable)
        for m, reachable in await people.roster(session, assignment.class_id)
        if m.person_id != assignment.school_class.teacher_id
    ]
