"""Changing an item. Each edit makes a new version; classes keep the one that they were given."""

import re
from dataclasses import replace

from bot.classroom.access import GoneError, Visit
from bot.classroom.names import name_key
from bot.classroom.sets import Content, columns_of, content_of
from bot.store import material, work
from bot.store.tables.material import Item, ItemSet, Option, Remark
from engine.cloze.limits import MAX_STEM_CHARACTERS
from engine.errors import InputError
from engine.formats.material import MAX_OPTION_CHARACTERS
from engine.formats.word_list import read_word_list
from engine.items import BLANK, Card, Distractor, Question
from engine.sentences import sentence

TEACHER_ORIGIN = "teacher"
_ONE_GAP = re.compile(r"([^\[\]]*)\[([^\[\]]+)\]([^\[\]]*)")


def option_of(item: Item, option_id: int) -> Option:
    option = next((option for option in item.offered if option.id == option_id), None)
    if option is None:
        raise GoneError
    return option


def as_typed(item: Item) -> str:
    """The item as a teacher would write it: what `rewrite` reads."""
    if BLANK in item.prompt:
        return item.prompt.replace(BLANK, f"[{item.answer}]", 1)
    if isinstance(content_of(item), Card):
        return f"{item.prompt} = {item.answer}"
    return f"{item.prompt} [{item.answer}]"


async def add_version(visit: Visit, item: Item, content: Content) -> Item:
    if item.retired:
        raise InputError(sentence("That item has been changed since. Open it again."))
    columns, options = columns_of(content)
    item.retired = True
    successor = Item(
        **columns,
        set_id=item.set_id,
        number=item.number,
        version=item.version + 1,
        options=[Option(**option) for option in options],
    )
    visit.session.add(successor)
    await visit.session.flush()
    return successor


async def rewrite(visit: Visit, item: Item, text: str) -> Item:
    content = content_of(item)
    if isinstance(content, Card):
        return await add_version(visit, item, read_word_list(" ".join(text.splitlines())).items[0])
    found = _ONE_GAP.fullmatch(" ".join(text.split()))
    if not found or not found[2].strip() or BLANK in text:
        raise InputError(sentence("Put the answer, and nothing else, in [brackets]."))
    before, key, after = found[1], clean_option(found[2]), found[3]
    is_question = BLANK not in item.prompt and not after
    stem = before.strip() if is_question else f"{before}{BLANK}{after}"
    if not 0 < len(stem) <= MAX_STEM_CHARACTERS:
        raise InputError(
            sentence("A question needs 1 to {limit} characters.", limit=MAX_STEM_CHARACTERS)
        )
    if any(wrong.text.casefold() == key.casefold() for wrong in content.distractors):
        raise InputError(sentence("That is one of the wrong options. Use “Fix the key” instead."))
    # They were checked against the old sentence and key.
    spares = content.spares if (stem, key) == (content.stem, content.key) else ()
    changed = replace(content, stem=stem, key=key, spares=spares, hint=hint_for(item, key))
    return await add_version(visit, item, changed)


def hint_for(item: Item, key: str) -> str:
    """The hint that fits a new key. A grammar gap's names the word, whatever its form."""
    return item.hint if key == item.answer or item.grammar or not item.hint else f"{key[0]}…"


def clean_option(text: str) -> str:
    text = " ".join(text.split())
    if len(text) > MAX_OPTION_CHARACTERS:
        raise InputError(
            sentence("An option can have up to {limit} characters.", limit=MAX_OPTION_CHARACTERS)
        )
    return text


async def swap_option(
    visit: Visit, item: Item, option: Option, remark: Remark, own_text: str | None = None
) -> Item:
    """Replace a wrong option by the teacher's own, or else by the best spare."""
    question = content_of(item)
    if not isinstance(question, Question) or option.text == item.answer:
        raise GoneError
    others = [wrong for wrong in question.distractors if wrong.text != option.text]
    place = [o for o in item.offered if o.text != item.answer].index(option)
    spares = list(question.spares)
    if own_text is not None:
        text = clean_option(own_text)
        if text.casefold() in {offered.text.casefold() for offered in item.offered}:
            raise InputError(sentence("That is one of the options already. Type another."))
        others.insert(place, Distractor(text, TEACHER_ORIGIN))
    elif spares:
        others.insert(place, spares.pop(0))
        if remark is Remark.SWAPPED and not option.is_key:  # Swapping on brings it back.
            spares.append(Distractor(option.text, option.origin))
    elif remark is Remark.SWAPPED or not others:
        raise InputError(sentence("I have no safe option left for this one. Tap ✍️ to type yours."))
    option.remark = remark
    changed = replace(question, distractors=tuple(others), spares=tuple(spares))
    return await add_version(visit, item, changed)


async def drop(visit: Visit, item: Item) -> None:
    if item.retired:
        raise GoneError
    if await material.current_ids(visit.session, item.set_id) == [item.id]:
        raise InputError(sentence("That is the last one. Delete the set instead."))
    if await work.is_pushed(visit.session, item.set_id):
        item.retired = True
    else:
        await material.remove_with_versions(visit.session, item)


async def find(visit: Visit, item_set: ItemSet, text: str) -> list[Item]:
    """The item with this number, or else those that hold these words."""
    items, wanted = await material.current_items(visit.session, item_set.id), name_key(text)
    found = [item for item in items if str(item.number) == wanted.rstrip(".")] or [
        item for item in items if wanted in name_key(f"{item.prompt} {item.answer}")
    ]
    if not found:
        raise InputError(sentence("I found nothing. Try another number or word."))
    return found
