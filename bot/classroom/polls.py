"""A set as anonymous quiz polls in a group chat: ungraded, and counted apart."""

import secrets
from random import Random

from bot.classroom.access import Visit
from bot.store import material, work
from bot.store.polls import Poll
from bot.store.tables.material import ItemSet
from engine.errors import InputError
from engine.sentences import sentence

# A group takes 20 messages a minute.
MAX_POLLS = 40
# Telegram's limits on a poll, in UTF-16 units.
QUESTION_UNITS, OPTION_UNITS = 300, 100


def _fits(text: str, units: int) -> bool:
    return len(text.encode("utf-16-le")) <= 2 * units


async def make_polls(visit: Visit, item_set: ItemSet, random: Random) -> tuple[list[Poll], int]:
    """The polls, and how many items had to be left out."""
    if await work.is_being_tested(visit.session, item_set.id, visit.now):
        raise InputError(sentence("Polls show the answers, and a test on this set is not over."))
    items = await material.current_items(visit.session, item_set.id)
    polls: list[Poll] = []
    for item in items:
        options = [option.text for option in item.offered]
        fits = _fits(item.prompt, QUESTION_UNITS) and all(_fits(o, OPTION_UNITS) for o in options)
        if options and fits and len(polls) < MAX_POLLS:
            random.shuffle(options)
            label = f"poll {secrets.token_hex(8)}"
            polls.append(Poll(item=item, label=label, options=options, votes=[0] * len(options)))
    if not polls:
        raise InputError(sentence("Polls need short questions with options. This set has none."))
    visit.session.add_all(polls)
    return polls, len(items) - len(polls)
