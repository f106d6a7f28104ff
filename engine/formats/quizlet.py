"""Quizlet exports whose cards are parted by something other than a single line break."""

import re
from collections import Counter
from collections.abc import Iterator

from engine.formats.entries import Entry, Found, skip
from engine.formats.text import numbered_lines
from engine.formats.word_list import DASH, MOST, SYMBOLS, own_separator
from engine.sentences import sentence

_EMPTY_LINE = re.compile(r"\n[ \t]*\n")
_TAB = re.compile("\t")
_COMMA = re.compile(",(?! )")

Separators = tuple[re.Pattern[str], re.Pattern[str]]  # between cards, and between their sides


def quizlet_separators(start: str) -> Separators | None:
    start = start.strip()
    lines = [line for _, line in numbered_lines(start)]
    runs = [run for run, _ in Counter(SYMBOLS.findall(start)).most_common(2)]
    for between_cards in (_EMPTY_LINE, *(re.compile(re.escape(sign)) for sign in (*runs, ";"))):
        cards = [card.strip() for card in between_cards.split(start)[:200] if card.strip()]
        # With a card a line, the readers of lists and tables know better.
        if len(cards) < 2 or (between_cards is _EMPTY_LINE and len(cards) >= len(lines)):
            continue
        if between_cards is not _EMPTY_LINE and len(cards) < 2 * len(lines[:100]):
            continue
        for between_sides in (
            _TAB,
            *(s.pattern for s in own_separator(cards)),
            _COMMA,
            DASH.pattern,
        ):
            split = [between_sides.split(card) for card in cards]
            clean = sum(len(sides) == 2 and "\n" not in sides[0] for sides in split)
            is_prose = any(len(sides[0].split()) > 12 for sides in split)
            if clean >= MOST * len(cards) and not (is_prose and between_sides is DASH.pattern):
                return between_cards, between_sides
    return None


def read_quizlet(text: str, separators: Separators) -> Iterator[Found]:
    between_cards, between_sides = separators
    line = 1
    for place, part in enumerate(re.split(f"({between_cards.pattern})", text)):
        if place % 2 == 0 and part.strip():
            first = line + part[: len(part) - len(part.lstrip())].count("\n")
            sides = between_sides.split(part.strip(" \n"))
            if len(sides) == 2:
                yield Entry(first, sides[0], sides[1])
            else:
                yield skip(first, part, sentence("I can't tell where its answer starts."))
        line += part.count("\n")
