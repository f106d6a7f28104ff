"""Putting a mark right after the push. Scores derive from the log, so everyone is regraded."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from bot.classroom import editing, marking
from bot.classroom.access import Visit
from bot.store import answers, material, memories, work
from bot.store.answers import ASSIGNED, Marked
from bot.store.tables.material import Item, Option, Remark
from bot.store.tables.school import Person
from engine.errors import InputError
from engine.formats.material import MAX_ANSWER_CHARACTERS
from engine.sentences import sentence

# Each learner who should hear of a change, with their answer as it now stands.
News = list[tuple[Person, Marked]]


@asynccontextmanager
async def regrading(
    visit: Visit, item: Item, *, key: str | None = None, tell_appellants: bool = False
) -> AsyncIterator[News]:
    """Fills the list, on leaving, with those whose mark was changed inside.

    `key` narrows it to one typed response. Nobody hears of a set that they are being tested on.
    """
    session, was_void = visit.session, item.void
    before = {marked.answer.id: marked for marked in await answers.to_item(session, item.id, key)}
    news: News = []
    yield news
    await memories.drop_for_item(session, item.id, key)
    affected = {
        marked.answer.person_id: marked
        for marked in reversed(await answers.to_item(session, item.id, key))
        if marked.answer.purpose in ASSIGNED
        and (
            item.void != was_void
            or marked.mark != (old := before[marked.answer.id]).mark
            or (tell_appellants and marked.appealed and marked.decision is not old.decision)
        )
    }
    for person_id, marked in affected.items():
        if item.set_id not in await work.sealed_sets(session, person_id, visit.now):
            news.append((await session.get_one(Person, person_id), marked))


async def _correct(visit: Visit, item: Item, change: Callable[[Item], Awaitable[None]]) -> News:
    """A correction holds for every version that asks the same thing."""
    asked = (item.prompt, item.answer)
    told: dict[int, tuple[Person, Marked]] = {}
    for version in await material.versions_of(visit.session, item):
        if (version.prompt, version.answer) == asked:
            async with regrading(visit, version) as news:
                await change(version)
            told |= {person.id: (person, marked) for person, marked in news}
    return list(told.values())


async def choose_key(visit: Visit, item: Item, option: Option) -> News:
    async def change(version: Item) -> None:
        if any(offered.text == option.text for offered in version.offered):
            version.answer = option.text
            for other in version.options:
                other.is_key = other.text == option.text

    return await _correct(visit, item, change)


async def retype_key(visit: Visit, item: Item, text: str) -> News:
    key = " ".join(text.split())
    if len(key) > MAX_ANSWER_CHARACTERS:
        raise InputError(
            sentence("An answer can have up to {limit} characters.", limit=MAX_ANSWER_CHARACTERS)
        )

    async def change(version: Item) -> None:
        version.answer, version.hint = key, editing.hint_for(version, key)
        await marking.judge_again(visit, version)

    return await _correct(visit, item, change)


async def set_also_right(visit: Visit, item: Item, option: Option, *, right: bool) -> News:
    if option.text == item.answer:
        raise InputError(sentence("That is the key. Use “Fix the key” to change it."))

    async def change(version: Item) -> None:
        for same in (other for other in version.options if other.text == option.text):
            same.is_key, same.remark = right, Remark.ALSO_RIGHT if right else None

    return await _correct(visit, item, change)


async def set_void(visit: Visit, item: Item, *, void: bool) -> News:
    async def change(version: Item) -> None:
        version.void = void

    return await _correct(visit, item, change)
