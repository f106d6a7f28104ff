"""The names of classes, sets and learners."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, Generic, Protocol, TypeVar
from unicodedata import category, normalize

from rapidfuzz import process

from engine.errors import InputError
from engine.sentences import sentence

MAX_NAME_CHARACTERS = 60
# Out of 100: a slip of a letter or two, or a part of the name, scores more.
ALIKE_FROM = 75
_NUMBER = re.compile(r" \(\d+\)$")


class _Named(Protocol):
    @property
    def name(self) -> Any: ...  # A mapped column is a text only on a row.


N = TypeVar("N", bound=_Named)


def clean_name(text: str) -> str:
    name = " ".join(normalize("NFC", text).split())
    if len(name) > MAX_NAME_CHARACTERS:
        raise InputError(
            sentence(
                "A name can have up to {limit} characters. Try a shorter one.",
                limit=MAX_NAME_CHARACTERS,
            )
        )
    if all(category(character)[0] in "CZ" for character in name):
        raise InputError(sentence("That name is empty. Please type one."))
    return name


def name_key(name: str) -> str:
    """Names match whatever their case, spacing, quotes or keyboard's apostrophe."""
    return " ".join(normalize("NFKC", name).casefold().replace("’", "'").split()).strip('"“”„«»')


class Names(Generic[N]):
    """Finds a row by its name as typed: "7 b" is 7b, unless there is a "7 B" too."""

    def __init__(self, rows: Iterable[N]) -> None:
        self.rows = list(rows)
        self._by_letters = defaultdict[str, list[N]](list)
        for row in self.rows:
            self._by_letters[name_key(row.name).replace(" ", "")].append(row)

    def all(self, name: str) -> list[N]:
        key = name_key(name)
        found = self._by_letters.get(key.replace(" ", ""), [])
        return [row for row in found if name_key(row.name) == key] or found

    def only(self, name: str) -> N | None:
        """None also if two have the name, as one's own class and a colleague's may."""
        found = self.all(name)
        return found[0] if len(found) == 1 else None

    def only_with(self, words: str) -> N | None:
        """The one with this name, or else the only one whose name holds these words."""
        found = self.all(words) or [
            row for row in self.rows if name_key(words) in name_key(row.name)
        ]
        return found[0] if len(found) == 1 and name_key(words) else None


def closest(words: str, rows: Sequence[N]) -> list[N]:
    """The few that may be meant, likeliest first."""
    names = [name_key(row.name) for row in rows]
    typed = name_key(words[: 2 * MAX_NAME_CHARACTERS])
    return [rows[place] for *_, place in process.extract(typed, names, score_cutoff=ALIKE_FROM)]


def is_numbered(name: str, original: str) -> bool:
    """Is it what `unused_name` makes of `original`?"""
    return bool(_NUMBER.search(name)) and name_key(_NUMBER.sub("", name)) == name_key(original)


def unused_name(name: str, others: Iterable[_Named]) -> str:
    taken = {name_key(other.name) for other in others}
    numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in numbered if name_key(candidate) not in taken)
