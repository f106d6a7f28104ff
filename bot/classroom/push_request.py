"""Reading `/push SET to CLASS, CLASS as test from TIME due TIME`.

Names may themselves hold "to", "test" or "from", so every way to cut the words is tried.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.classroom.names import Names
from bot.store.tables.material import ItemSet
from bot.store.tables.school import SchoolClass

MAX_REQUEST_CHARACTERS = 400
MOST_CLAUSES = 6
MOST_WORDS_IN_A_CLASS = 6  # when it is one of several

_TO = re.compile(r"\b(?:to|for|an|für)\b|->|→", re.IGNORECASE)
_AND = re.compile(r"[,+&]|\b(?:and|und)\b", re.IGNORECASE)
_CLASS = re.compile(r"^\s*(?:class(?:es)?|(?:die )?klassen?) ", re.IGNORECASE)
_ALL = re.compile(r"\s*(?:alle?|everyone)(?: my| meine)?(?: classes| klassen)?\s*", re.IGNORECASE)
_CLAUSE = re.compile(
    r",? (?:(?:as an? |as |als )?(?:(?P<test>test)|(?P<polls>polls?|umfragen?)"
    r"|(?P<usual>homework|hausaufgaben?|now|jetzt|sofort|please|bitte))"
    r"|(?P<due>due(?: by)?|deadline|by|until|till|bis|frist)|(?P<opens>from|starting|ab))\b:?",
    re.IGNORECASE,
)
_TIMES = ("opens", "due")


@dataclass
class Request:
    """What the words ask for, as far as it is clear."""

    title: str  # the words that were taken for the set's name
    item_set: ItemSet | None = None
    classes: list[SchoolClass] = field(default_factory=list)
    no_class: str = ""  # words after "to" that name no class
    clauses: dict[str, str] = field(default_factory=dict)

    @property
    def times(self) -> dict[str, str]:
        """In "from now", "from" has no words. A "due" with none is still to be asked about."""
        given = {name: words for name, words in self.clauses.items() if name in _TIMES}
        return {name: words for name, words in given.items() if words or name == "due"}

    @property
    def stray(self) -> str:
        """Words after a clause that takes none, as in "as test tomorrow"."""
        return " ".join(w for name, w in self.clauses.items() if w and name not in _TIMES)


def _classes_in(words: str, classes: Names[SchoolClass]) -> tuple[list[SchoolClass], str]:
    """The classes that are named, and the words that are left."""
    if whole := classes.only(words):
        return [whole], ""
    if _ALL.fullmatch(words):
        return classes.rows, ""
    found: list[SchoolClass] = []
    left: list[str] = []
    for part in _AND.split(words):
        tokens = (part if classes.only(part) else _CLASS.sub("", part)).split()
        while tokens:
            ends = range(min(len(tokens), MOST_WORDS_IN_A_CLASS), 0, -1)
            starts = ((end, classes.only(" ".join(tokens[:end]))) for end in ends)
            end, named = next((start for start in starts if start[1]), (len(tokens), None))
            if named:
                found.append(named)
            else:
                left += tokens
            tokens = tokens[end:]
    return list(dict.fromkeys(found)), " ".join(left)


def _readings(
    names: str, clauses: dict[str, str], sets: Names[ItemSet], classes: Names[SchoolClass]
) -> Iterator[Request]:
    yield Request(names, sets.only(names), clauses=clauses)
    for to in _TO.finditer(names):
        title = names[: to.start()].strip()
        yield Request(title, sets.only(title), *_classes_in(names[to.end() :], classes), clauses)
    for space in re.finditer(" ", names):  # The "to" may be left out.
        title, rest = names[: space.start()], names[space.end() :]
        if item_set := sets.only(title):
            named, left = _classes_in(rest, classes)
            if named and not left:
                yield Request(title, item_set, named, clauses=clauses)


def _doubtfulness(reading: Request) -> tuple[int, ...]:
    unread = reading.no_class + reading.stray
    return not reading.item_set, -len(reading.classes), len(unread), len(reading.title)


def read_request(words: str, sets: Sequence[ItemSet], classes: Sequence[SchoolClass]) -> Request:
    words = " ".join(words.split())[:MAX_REQUEST_CHARACTERS].rstrip()
    names = Names(sets), Names(classes)
    marks = list(_CLAUSE.finditer(words))[-MOST_CLAUSES:]
    starts = [*(mark.start() for mark in marks), len(words)]
    partial = []
    for first in reversed(range(len(starts))):  # The longest names first.
        clauses = {
            str(mark.lastgroup): words[mark.end() : end].strip(" .!")
            for mark, end in zip(marks[first:], starts[first + 1 :], strict=True)
        }
        readings = list(_readings(words[: starts[first]], clauses, *names))
        if clear := [each for each in readings if each.item_set and not each.no_class]:
            # Learners are told at once, so anything with two readings is left to the buttons.
            return clear[0] if len(clear) == 1 else Request(words)
        partial += readings
    return min(partial, key=_doubtfulness)
