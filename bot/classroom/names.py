"""The names of classes, sets and learners."""

from collections.abc import Iterable
from itertools import count
from typing import Protocol, TypeVar
from unicodedata import category, normalize

from engine.errors import InputError
from engine.sentences import sentence

MAX_NAME_CHARACTERS = 60


class _Named(Protocol):
    @property
    def name(self) -> str: ...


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


def by_name(rows: Iterable[N]) -> dict[str, N]:
    """Of two rows with one name, the first is kept."""
    return {name_key(row.name): row for row in reversed(list(rows))}


def unused_name(name: str, others: Iterable[_Named]) -> str:
    taken = by_name(others)
    numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in numbered if name_key(candidate) not in taken)
