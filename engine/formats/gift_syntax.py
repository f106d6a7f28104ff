"""GIFT's grammar: one block of lines in, one question out, with nothing yet left out."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engine.errors import InputError
from engine.formats.marks import FULL_MARK, Text
from engine.items import BLANK
from engine.sentences import sentence

# Escaped characters hide as lone surrogates, which no decoded text holds, while a block is split.
_ESCAPED = {**{character: character for character in "\\:#={}~"}, "n": "\n"}
_HIDDEN = {f"\\{letter}": chr(0xD800 + place) for place, letter in enumerate(_ESCAPED)}
_REVEALED = {ord(_HIDDEN[f"\\{letter}"]): meant for letter, meant in _ESCAPED.items()}
_ESCAPE = re.compile(r"\\[\\:#={}~n]")
_ESCAPES = str.maketrans({meant: f"\\{letter}" for letter, meant in _ESCAPED.items()})

_TITLE = re.compile(r"::(.*?)::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|markdown|plain|moodle)\]")
_BRACES = re.compile(r"([^{}]*)\{([^{}]*)\}([^{}]*)")
_OPENING = re.compile(r"(?<!\\)\{")
_CLOSING = re.compile(r"(?<!\\)\}(?:[^{}]*[.?!])?$")
_CHOICE = re.compile(r"([=~])\s*(?:%(-?[0-9]+(?:\.[0-9]+)?)%)?([^=~]*)")
_MAX_ANSWERS = 1000
_TRUTH = {"T": True, "TRUE": True, "F": False, "FALSE": False}


class Kind(StrEnum):
    CATEGORY = "Category"
    DESCRIPTION = "Description"
    ESSAY = "Essay"
    TRUE_FALSE = "TF"
    CHOICE = "MC"
    SHORT = "Short"
    MATCHING = "Matching"
    NUMERICAL = "Numerical"


class Choice(NamedTuple):
    text: Text
    mark: float
    feedback: str = ""


@dataclass
class GiftQuestion:
    kind: Kind
    title: str
    stem: Text
    choices: list[Choice] = field(default_factory=list)
    pairs: list[tuple[Text, Text]] = field(default_factory=list)
    is_true: bool = False
    feedback: str = ""


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each run of lines without its comments, and the number of its first line."""
    first, lines, is_closed = 0, list[str](), False
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        bare = line.strip()
        if bare.startswith("//"):
            continue
        # A question that follows another with no empty line between them.
        if is_closed and (bare.startswith("::") or _OPENING.search(bare)):
            yield first, "\n".join(lines)
            lines = []
        is_closed = bool(_CLOSING.search(bare))
        if bare:
            first = first if lines else number
            lines.append(bare)
        if lines and (not bare or lines[0].startswith("$CATEGORY:")):
            yield first, "\n".join(lines)
            lines = []
    if lines:
        yield first, "\n".join(lines)


def parse(block: str) -> GiftQuestion:
    if block.startswith("$CATEGORY:"):
        return GiftQuestion(Kind.CATEGORY, block.partition(":")[2].strip(), Text(""))
    block = _ESCAPE.sub(lambda found: _HIDDEN[found[0]], block)
    title = ""
    if titled := _TITLE.match(block):
        title, block = _revealed(titled[1]), block[titled.end() :]
    if "{" not in block and "}" not in block:
        return GiftQuestion(Kind.DESCRIPTION, title, _text(block, "moodle"))
    parts = _BRACES.fullmatch(block)
    if not parts:
        raise InputError(
            sentence("it needs exactly one pair of braces, and an empty line after it.")
        )
    before, inside, after = parts.groups()
    answers, _, feedback = (part.strip() for part in inside.partition("####"))
    truth, _, remarks = (part.strip() for part in answers.partition("#"))
    if truth in _TRUTH:
        stem = _text(before + (after if re.search(r"\w", after) else ""), "moodle")
        feedback = _revealed(remarks + feedback)
        return GiftQuestion(Kind.TRUE_FALSE, title, stem, is_true=_TRUTH[truth], feedback=feedback)
    stem = _text(before + BLANK + after if is_gap(before, after) else before, "moodle")
    question = GiftQuestion(Kind.ESSAY, title, stem, feedback=_revealed(feedback))
    if answers:
        _read_answers(question, answers)
    return question


def is_gap(before: str, after: str) -> bool:
    """Braces make a gap unless only a stray mark follows them after a whole question."""
    if re.search(r"\w", after):
        return True
    return bool(after.strip()) and not before.rstrip().endswith("?") and "___" not in before


def _read_answers(question: GiftQuestion, answers: str) -> None:
    if answers.count("=") + answers.count("~") > _MAX_ANSWERS:
        raise InputError(sentence("it has more than {limit} options.", limit=_MAX_ANSWERS))
    if answers.startswith("#"):
        question.kind, answers = Kind.NUMERICAL, answers[1:].lstrip()
    elif "~" in answers:
        question.kind = Kind.CHOICE
    elif answers.count("=") > 1 and all("->" in pair for pair in answers.split("=")[1:]):
        question.kind = Kind.MATCHING
    else:
        question.kind = Kind.SHORT
    if not answers.startswith(("=", "~")):  # The first answer needs no sign.
        answers = ("~" if question.kind is Kind.CHOICE else "=") + answers
    for sign, weight, rest in _CHOICE.findall(answers):
        if question.kind is Kind.MATCHING:
            left, _, right = rest.partition("->")
            question.pairs.append((_text(left, question.stem.format), _text(right, "plain")))
            continue
        words, _, feedback = rest.partition("#")
        mark = float(weight) if weight else FULL_MARK * (sign == "=")
        # What is typed is compared as it stands, whatever the stem's format.
        format = question.stem.format if question.kind is Kind.CHOICE else "plain"
        question.choices.append(Choice(_text(words, format), mark, _revealed(feedback)))


def _text(hidden: str, format: str) -> Text:
    if named := _FORMAT.match(hidden):
        hidden, format = hidden[named.end() :], named[1]
    return Text(_revealed(hidden), format)


def _revealed(hidden: str) -> str:
    return (hidden if hidden.isascii() else hidden.translate(_REVEALED)).strip()
