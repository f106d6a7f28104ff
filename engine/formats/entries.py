"""The one form that every format is read into and written from, and the checks on it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from engine.errors import InputError
from engine.formats.material import (
    ALTERNATIVES,
    FALSE,
    FILE_ORIGIN,
    MAX_ANSWER_CHARACTERS,
    MAX_ITEMS,
    MAX_OPTION_CHARACTERS,
    MAX_OPTIONS,
    MAX_PROMPT_CHARACTERS,
    TRUE,
    AllSkippedError,
    Item,
    Material,
    Skipped,
)
from engine.items import BLANK, Card, Distractor, Question
from engine.sentences import sentence

QUOTED_CHARACTERS = 40
LISTED_NUMBERS = 10
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

NO_RIGHT_OPTION = sentence("no option is marked as right.")
SEVERAL_RIGHT_OPTIONS = sentence("it has more than one right option.")
NO_WRONG_OPTION = sentence("it has no wrong option.")
UNCLEAR_KEY = sentence("its answer does not name exactly one of its options.")
EMPTY_SIDE = sentence("one side is empty.")
HEADING = sentence("it looks like a heading.")

# Terminal colours, controls, halves of surrogate pairs and invisible marks. Joiners carry meaning.
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ud800-\udfff\ufeff\ufffe\uffff]"
)
_UNDERSCORES = re.compile(r"_{3,}")


class Entry(NamedTuple):
    """A card or question as a file has it."""

    line: int
    prompt: str
    answer: str
    wrong: Sequence[str] = ()
    hint: str = ""
    grammar: bool = False
    losses: Sequence[str] = ()  # a sentence on each part of it that an item cannot hold

    @property
    def key_place(self) -> int:
        """Where the key is written among the options: scattered, but the same each time."""
        return crc32(self.prompt.encode()) % (len(self.wrong) + 1)

    @property
    def options(self) -> list[str]:
        return [*self.wrong[: self.key_place], self.answer, *self.wrong[self.key_place :]]

    @property
    def is_true_or_false(self) -> bool:
        return len(self.wrong) == 1 and {self.answer, *self.wrong} == {TRUE, FALSE}

    @property
    def hinted_prompt(self) -> str:
        """The prompt for a format that has no place for a hint."""
        if not self.hint:
            return self.prompt
        before, blank, after = self.prompt.partition(BLANK)
        return f"{before}{blank} ({self.hint}){after}"


# What a reader yields. A bare sentence is a note on the whole file.
Found = Entry | Skipped | str


def tidy(text: str) -> str:
    """One line, with single spaces and composed accents."""
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def with_even_blanks(text: str) -> str:
    """People draw a blank with any number of underscores, from three on."""
    return _UNDERSCORES.sub(BLANK, text)


def start_of(text: str) -> str:
    start = tidy(text.lstrip()[: 5 * QUOTED_CHARACTERS])
    return start if len(start) <= QUOTED_CHARACTERS else f"{start[: QUOTED_CHARACTERS - 1]}…"


def listed(numbers: Iterable[int]) -> str:
    distinct = list(dict.fromkeys(numbers))
    more = ", …" if len(distinct) > LISTED_NUMBERS else ""
    return ", ".join(map(str, distinct[:LISTED_NUMBERS])) + more


def skip(line: int, text: str, why: str) -> Skipped:
    return Skipped(line, sentence("“{start}” is left out: {why}", start=start_of(text), why=why))


def too_many() -> InputError:
    return InputError(
        sentence("A set holds up to {limit} items. Split this into several.", limit=MAX_ITEMS)
    )


def entry_of(item: Item, number: int) -> Entry:
    if isinstance(item, Card):
        return Entry(number, tidy(item.prompt), tidy(item.answer))
    wrong = [tidy(distractor.text) for distractor in item.distractors]
    # A hint is shown only where the answer is typed.
    hint = "" if wrong else tidy(item.hint)
    return Entry(number, tidy(item.stem), tidy(item.key), wrong, hint, item.grammar)


def collect(found: Iterable[Found], format: str) -> Material:
    """Check what a reader finds. It is stopped as soon as it passes the limit."""
    items: dict[Item, int] = {}
    skipped: list[Skipped] = []
    notes: list[str] = []
    losses: dict[str, list[int]] = {}
    for entry in found:
        if isinstance(entry, str):
            notes.append(entry)
        elif isinstance(entry, Skipped):
            skipped.append(entry)
        elif isinstance(item := _item(entry), str):
            skipped.append(skip(entry.line, entry.prompt.strip() or entry.answer, item))
        elif item in items:
            why = sentence("it is a duplicate of line {line}.", line=items[item])
            skipped.append(skip(entry.line, entry.prompt, why))
        else:
            items[item] = entry.line
            for loss in entry.losses:
                losses.setdefault(loss, []).append(entry.line)
        if len(items) > MAX_ITEMS or len(skipped) > MAX_ITEMS:
            raise too_many()
    if not items:
        raise _nothing_in(skipped)
    notes += [
        sentence("{loss} Lines: {lines}", loss=loss, lines=listed(lines))
        for loss, lines in losses.items()
    ]
    return Material(list(items), skipped, format, list(dict.fromkeys(notes)))


def _nothing_in(skipped: list[Skipped]) -> InputError:
    if not skipped:
        return InputError(
            sentence("I found no cards or questions. Write one a line, like: der Hund = the dog")
        )
    message = sentence(
        "I found no cards or questions that I can use. Line {line}: {reason}",
        line=skipped[0].line,
        reason=skipped[0].reason,
    )
    return AllSkippedError(message, skipped)


def _item(entry: Entry) -> Item | str:
    """The entry's item, or why it makes none."""
    prompt, answer = with_even_blanks(tidy(entry.prompt)), tidy(entry.answer)
    wrong = [text for text in dict.fromkeys(map(tidy, entry.wrong)) if text] if entry.wrong else []
    if fault := _fault(prompt, answer, wrong):
        return fault
    if wrong:
        distractors = tuple(Distractor(text, FILE_ORIGIN) for text in wrong)
        return Question(prompt, answer, distractors, grammar=entry.grammar)
    if prompt.count(BLANK) == 1:
        hint = tidy(entry.hint)[:MAX_OPTION_CHARACTERS]
        return Question(prompt, answer, (), hint=hint, grammar=entry.grammar)
    return Card(prompt, answer)


def _fault(prompt: str, answer: str, wrong: list[str]) -> str | None:
    if not prompt or not answer:
        return EMPTY_SIDE
    if len(prompt) > MAX_PROMPT_CHARACTERS:
        return sentence("its prompt has over {limit} characters.", limit=MAX_PROMPT_CHARACTERS)
    if len(answer) > MAX_ANSWER_CHARACTERS:
        return sentence("its answer has over {limit} characters.", limit=MAX_ANSWER_CHARACTERS)
    if not wrong:
        return None
    if len(wrong) >= MAX_OPTIONS:
        return sentence("it has more than {limit} options.", limit=MAX_OPTIONS)
    if max(map(len, [answer, *wrong])) > MAX_OPTION_CHARACTERS:
        return sentence("an option has over {limit} characters.", limit=MAX_OPTION_CHARACTERS)
    if answer in wrong:
        return sentence("its right answer is also among the wrong options.")
    return None


def with_cards_joined(material: Material) -> Material:
    """Join cards that share a prompt: a learner could not tell which of them is being asked."""
    items: list[Item] = []
    places: dict[str, int] = {}
    joined: list[str] = []
    for item in material.items:
        if isinstance(item, Card):
            place = places.setdefault(item.prompt, len(items))
            if place < len(items) and isinstance(earlier := items[place], Card):
                answer = earlier.answer + ALTERNATIVES + item.answer
                if len(answer) <= MAX_ANSWER_CHARACTERS:
                    items[place] = Card(item.prompt, answer)
                    joined.append(item.prompt)
                    continue
        items.append(item)
    notes = [
        sentence(
            "Cards with the prompt “{prompt}” became one: each of their answers is right.",
            prompt=start_of(prompt),
        )
        for prompt in dict.fromkeys(joined)
    ]
    return replace(material, items=items, notes=[*material.notes, *notes])
