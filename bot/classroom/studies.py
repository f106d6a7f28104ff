"""Comparing generators by learners' picks."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom import results
from bot.classroom.evidence import is_sentence
from bot.classroom.renewal import WRITTEN_BY_PEOPLE
from bot.classroom.sets import Content, content_of
from bot.store import answers, material
from bot.store.tables.material import ItemSet, Option
from engine.errors import InputError
from engine.language import LANGUAGES
from engine.learning.writers import AUTHOR, DEFAULT, MOST_QUESTIONS, study_writers
from engine.sentences import sentence
from engine.statistics.studies import Rate, pooled_rate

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


async def questions_in(session: AsyncSession, item_set: ItemSet) -> list[Content]:
    """Those that every generator can write options for."""
    items = await material.current_items(session, item_set.id, slice(MOST_QUESTIONS + 1))
    questions = [content_of(item) for item in items if is_sentence(item) and not item.grammar]
    if not questions or len(items) > MOST_QUESTIONS or item_set.language not in LANGUAGES:
        raise InputError(
            sentence(
                "A study needs 1 to {limit} questions on words, in a language that I write in.",
                limit=MOST_QUESTIONS,
            )
        )
    return questions
