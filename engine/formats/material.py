"""What reading and writing a teacher's file gives, and its limits. Light enough for the bot."""

from dataclasses import dataclass, field
from enum import StrEnum

from engine.errors import InputError
from engine.items import Card, Question
from engine.sentences import sentence

MEGABYTE = 2**20
MAX_FILE_BYTES = 20 * MEGABYTE  # Telegram hands a bot nothing larger.
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ITEMS = 20_000
MAX_PROMPT_CHARACTERS = 600
MAX_ANSWER_CHARACTERS = 300
MAX_OPTION_CHARACTERS = 100
MAX_OPTIONS = 8

FILE_ORIGIN = "file"
TRUE, FALSE = "True", "False"
ALTERNATIVES = "; "  # between the answers of a card that has several right ones

_TRUE_AND_FALSE = [
    set(pair.split())
    for pair in (
        "true false", "yes no", "right wrong", "correct incorrect", "wahr falsch",
        "richtig falsch", "ja nein", "vrai faux", "oui non", "verdadero falso", "sí no",
    )
]  # fmt: skip

Item = Card | Question


@dataclass(frozen=True)
class Skipped:
    """`line` is a text's line, a sheet's row or the number of an Anki note."""

    line: int
    reason: str  # a sentence that quotes the entry's start


@dataclass(frozen=True)
class Material:
    items: list[Item]
    skipped: list[Skipped]
    format: str  # what the content was recognised as, such as "GIFT"
    notes: list[str] = field(default_factory=list)  # what was assumed, and what kept items lost


@dataclass(frozen=True)
class Written:
    content: bytes
    notes: list[str]  # what the format could not hold


class ProseError(InputError):
    """The file is a reading text: it holds no items, but cloze questions can be made from it."""


class AllSkippedError(InputError):
    """The file has entries, and none of them can be used."""

    def __init__(self, message: str, skipped: list[Skipped]) -> None:
        super().__init__(message, skipped)
        self.skipped = skipped

    def __str__(self) -> str:
        return str(self.sentence)


class Format(StrEnum):
    """What items can be written as."""

    CSV = "csv"
    XLSX = "xlsx"
    GIFT = "gift"
    AIKEN = "aiken"
    MOODLE = "moodle"
    APKG = "apkg"
    JSONL = "jsonl"
    WORKSHEET = "worksheet"

    @property
    def label(self) -> str:
        return _LABELS_AND_SUFFIXES[self][0]

    @property
    def suffix(self) -> str:
        return _LABELS_AND_SUFFIXES[self][1]


_LABELS_AND_SUFFIXES = {
    Format.CSV: ("CSV", ".csv"),
    Format.XLSX: ("Excel", ".xlsx"),
    Format.GIFT: ("GIFT", ".gift.txt"),
    Format.AIKEN: ("Aiken", ".aiken.txt"),
    Format.MOODLE: ("Moodle XML", ".xml"),
    Format.APKG: ("Anki", ".apkg"),
    Format.JSONL: ("JSON Lines", ".jsonl"),
    Format.WORKSHEET: (sentence("Worksheet"), ".html"),
}


def is_true_false(question: Question) -> bool:
    """Two options that leave room for no third, so that none is to be generated."""
    options = {question.key.casefold(), *(wrong.text.casefold() for wrong in question.distractors)}
    return options in _TRUE_AND_FALSE


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            sentence(
                "This file is larger than {limit} MB. Split it, or save it without pictures "
                "and sound.",
                limit=MAX_FILE_BYTES // MEGABYTE,
            )
        )
