"""Making, filling, copying and turning round a set."""

import asyncio
from collections.abc import Sequence

from bot.classroom.access import Visit
from bot.classroom.names import unused_name
from bot.store import material, work
from bot.store.base import Json
from bot.store.tables.material import Form, Item, ItemSet
from engine.errors import InputError
from engine.formats.material import ALTERNATIVES, MAX_ITEMS, MAX_PROMPT_CHARACTERS, Material
from engine.items import Card, Distractor, Question
from engine.language.detect import detect_language
from engine.sentences import sentence, stored

MAX_SETS = 2000
# Anyone can find the bot and keep lists in it, so these are small.
MAX_OWN_LISTS = 20
MAX_OWN_CARDS = 1000
CARDS_TO_DETECT_BY = 200
KEY_ORIGIN = "key"

Content = Card | Question


def content_of(item: Item) -> Content:
    if item.form is Form.CARD:
        return Card(item.prompt, item.answer)
    wrong = [option for option in item.options if not option.is_key]
    return Question(
        item.prompt,
        item.answer,
        distractors=tuple(Distractor(o.text, o.origin) for o in wrong if not o.spare),
        spares=tuple(Distractor(o.text, o.origin) for o in wrong if o.spare),
        hint=item.hint,
        grammar=item.grammar,
    )


def columns_of(content: Content) -> tuple[Json, list[Json]]:
    """An item's columns, and those of its options."""
    if isinstance(content, Card):
        return {"form": Form.CARD, "prompt": content.prompt, "answer": content.answer}, []
    item = {
        "form": Form.CHOICE if content.distractors else Form.TYPED_GAP,
        "prompt": content.stem,
        "answer": content.key,
        "hint": content.hint,
        "grammar": content.grammar,
    }
    options: dict[str, Json] = {}
    if content.distractors:
        ranked = [Distractor(content.key, KEY_ORIGIN), *content.distractors, *content.spares]
        for place, option in enumerate(ranked):
            spare = place > len(content.distractors)
            row = {
                "text": option.text,
                "origin": option.origin,
                "is_key": not place,
                "spare": spare,
            }
            options.setdefault(option.text, row)  # A pick is known by its text.
    return item, list(options.values())


async def contents(visit: Visit, item_set: ItemSet) -> list[Content]:
    return [content_of(item) for item in await material.current_items(visit.session, item_set.id)]


async def create(visit: Visit, title: str, *, personal: bool = False) -> ItemSet:
    others = await material.sets_of(visit.session, visit.person.id, personal=personal)
    limit = MAX_OWN_LISTS if personal else MAX_SETS
    if len(others) >= limit:
        raise InputError(sentence("You can keep {limit} sets. Delete one first.", limit=limit))
    item_set = ItemSet(
        owner_id=visit.person.id,
        name=unused_name(title, others),
        personal=personal,
        created_at=visit.now,
    )
    visit.session.add(item_set)
    await visit.session.flush()
    return item_set


async def add(
    visit: Visit, item_set: ItemSet, new: Sequence[Content], notes: Sequence[str] = ()
) -> None:
    """Append to the set. `notes` tell what became of the rest of the material."""
    present = set(await contents(visit, item_set))
    fresh = [content for content in new if content not in present]
    if len(fresh) < len(new):
        count = len(new) - len(fresh)
        notes = [*notes, sentence("Left out, as the set has them already: {count}.", count=count)]
    limit = MAX_OWN_CARDS if item_set.personal else MAX_ITEMS
    if len(present) + len(fresh) > limit:
        raise InputError(sentence("A set holds up to {limit} items.", limit=limit))
    item_set.notes = [stored(note) for note in notes]
    if not fresh:
        return
    await material.add_items(visit.session, item_set.id, [columns_of(c) for c in fresh])
    if cards := [card for card in fresh if isinstance(card, Card)][:CARDS_TO_DETECT_BY]:
        answers, prompts = [card.answer for card in cards], [card.prompt for card in cards]
        # In a thread, because the dictionaries are loaded on first use.
        item_set.language = item_set.language or await asyncio.to_thread(detect_language, answers)
        item_set.prompt_language = item_set.prompt_language or detect_language(prompts)


async def rename(visit: Visit, item_set: ItemSet, name: str) -> None:
    others = await material.sets_of(visit.session, visit.person.id, personal=item_set.personal)
    item_set.name = unused_name(name, (other for other in others if other is not item_set))


async def _twin(visit: Visit, item_set: ItemSet, title: str) -> ItemSet:
    twin = await create(visit, title, personal=item_set.personal)
    twin.language, twin.prompt_language = item_set.language, item_set.prompt_language
    twin.typo_mark = item_set.typo_mark
    twin.needs_articles, twin.needs_capitals = item_set.needs_articles, item_set.needs_capitals
    return twin


async def copy(visit: Visit, item_set: ItemSet) -> ItemSet:
    twin = await _twin(visit, item_set, item_set.name)
    twin.source = await item_set.awaitable_attrs.source
    await add(visit, twin, await contents(visit, item_set))
    return twin


async def swap_sides(visit: Visit, item_set: ItemSet) -> ItemSet:
    """Ask the cards the other way round. A set that is in use keeps its results and gets a twin."""
    before = await contents(visit, item_set)
    cards = [card for card in before if isinstance(card, Card)]
    prompts: dict[str, list[str]] = {}
    for card in cards:
        # Two cards with one answer become one card with two right answers.
        prompts.setdefault(card.answer, []).append(card.prompt)
    swapped = [Card(answer, ALTERNATIVES.join(found)) for answer, found in prompts.items()]
    if overlong := next((c for c in swapped if len(c.answer) > MAX_PROMPT_CHARACTERS), None):
        raise InputError(
            sentence(
                "Too many cards have the answer “{answer}” to ask it back.", answer=overlong.prompt
            )
        )
    can_be_undone = len(swapped) == len(cards) and not item_set.personal
    notes = await item_set.awaitable_attrs.notes
    if not can_be_undone or await work.is_pushed(visit.session, item_set.id):
        item_set, notes = await _twin(visit, item_set, f"{item_set.name} ⇄"), []
    else:
        await material.clear_items(visit.session, item_set.id)
    item_set.language, item_set.prompt_language = item_set.prompt_language, item_set.language
    await add(visit, item_set, [*swapped, *(c for c in before if not isinstance(c, Card))])
    item_set.notes = notes
    return item_set


async def begin_new_rules(visit: Visit, item_set: ItemSet) -> None:
    """Call before changing how typed answers are judged."""
    if await work.is_pushed(visit.session, item_set.id):
        raise InputError(
            sentence("Learners have been marked by these rules. Copy the set to change them.")
        )
    await material.clear_rulings(visit.session, item_set.id)


def notes_on(read: Material) -> list[str]:
    """All that the reader assumed or left out."""
    left_out = [
        sentence("Line {line}: {reason}", line=entry.line, reason=entry.reason)
        for entry in read.skipped
    ]
    return [*read.notes, *left_out]
