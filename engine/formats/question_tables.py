"""Which of a row's options is the right one: it is named by its text, number or letter."""

import re
from collections.abc import Sequence

from engine.errors import InputError
from engine.formats.entries import (
    EMPTY_SIDE,
    LETTERS,
    NO_RIGHT_OPTION,
    NO_WRONG_OPTION,
    SEVERAL_RIGHT_OPTIONS,
    UNCLEAR_KEY,
    Entry,
    Found,
    skip,
)
from engine.formats.headers import Layout
from engine.sentences import sentence

Row = tuple[int, Sequence[str]]

UNCLEAR_COLUMNS = sentence(
    "I can't tell which columns hold the prompts and answers. Name them Question and Answer."
)

_POINTER = re.compile(
    r"(?i)(?:(?:option|answer|antwort|choice) ?)?([1-9]|[A-H])(?:[.)]|\.0)?", re.A
)
# A German Excel takes `1,3` for a number.
_SEVERAL = re.compile(r"[1-9A-H](?: ?[,;.&+] ?[1-9A-H])+")
_KAHOOT = re.compile(r"(?i)correct answer\(s\)")
_FIGURES = re.compile(r"[-0-9.,:%\s]*")
_STEM = re.compile(r"\?\s*$|___")


def cell(cells: Sequence[str], column: int | None) -> str:
    return cells[column].strip() if column is not None and column < len(cells) else ""


def is_kahoot(names: Sequence[str]) -> bool:
    return any(_KAHOOT.match(name.strip()) for name in names)


def _pointed_at(key: str, options: Sequence[str]) -> int | None:
    pointer = _POINTER.fullmatch(key)
    if not pointer:
        return None
    place = int(pointer[1]) - 1 if pointer[1].isdigit() else LETTERS.index(pointer[1].upper())
    return place if cell(options, place) else None


def _named(key: str, options: Sequence[str]) -> int | None:
    if key in options:
        return options.index(key) if key else None
    alike = [place for place, text in enumerate(options) if text.casefold() == key.casefold()]
    return alike[0] if len(alike) == 1 else None


class Keys:
    """Reads rows by a layout. The whole column shows whether a `2` is an option or its number."""

    def __init__(self, layout: Layout, sample: Sequence[Row], *, by_number: bool = False) -> None:
        self.layout = layout
        rows = [row for _, cells in sample if (row := self._key_and_options(cells))[0]]
        pointing = sum(_pointed_at(*row) is not None for row in rows)
        naming = sum(_named(*row) is not None for row in rows)
        several = sum(bool(_SEVERAL.fullmatch(key)) for key, _ in rows)
        from_zero = sum(key == "0" and key not in options for key, options in rows)
        if layout.options and from_zero and pointing + from_zero == len(rows):
            raise InputError(
                sentence("The right options are counted from 0. Number them from 1, or use A to D.")
            )
        self.by_place = by_number or pointing >= naming
        self.by_text = not by_number and naming >= pointing
        # Otherwise the options are all wrong ones, and the answer stands apart.
        self.key_is_an_option = by_number or (max(pointing, naming) + several) * 2 > len(rows)

    def _key_and_options(self, cells: Sequence[str]) -> tuple[str, list[str]]:
        return cell(cells, self.layout.answer), [cell(cells, n) for n in self.layout.options]

    def entry(self, line: int, cells: Sequence[str]) -> Found:
        prompt = cell(cells, self.layout.prompt)
        key, options = self._key_and_options(cells)
        wrong = [cell(cells, column) for column in self.layout.wrong]
        if not prompt and not key:
            return skip(line, " ".join(cells), EMPTY_SIDE)
        if not any(options):
            if options and self.key_is_an_option and _POINTER.fullmatch(key):
                return skip(line, prompt, UNCLEAR_KEY)
            return Entry(line, prompt, key, wrong, cell(cells, self.layout.hint))
        if not self.key_is_an_option:
            return Entry(line, prompt, key, [text for text in options if text != key] + wrong)
        pointed, named = _pointed_at(key, options), _named(key, options)
        usual = {pointed if self.by_place else None, named if self.by_text else None}
        places = [n for n in usual if n is not None] or [
            n for n in (pointed, named) if n is not None
        ]
        if len(places) != 1:
            why = SEVERAL_RIGHT_OPTIONS if _SEVERAL.fullmatch(key) else UNCLEAR_KEY
            return skip(line, prompt, why if key else NO_RIGHT_OPTION)
        key = options.pop(places[0])
        if not any(options + wrong):
            return skip(line, prompt, NO_WRONG_OPTION)
        return Entry(line, prompt, key, options + wrong)


def guessed_layout(sample: Sequence[Row], columns: Sequence[int]) -> Layout:
    """With no header, a row is a card unless the table shows that it holds questions."""
    prompt, *others = columns
    stems = sum(bool(_STEM.search(cell(row, prompt))) for _, row in sample)
    sentences = sum(cell(row, prompt).count(" ") > 2 for _, row in sample)
    # Without questions, a match proves nothing: `put, put, put, 1` is a verb and its lesson.
    if len(others) < 3 or max(stems, sentences) * 2 < len(sample):
        return _card_layout(sample, columns)
    for answer, options in ((others[-1], others[:-1]), (others[0], others[1:])):
        rows = [(cell(row, answer), [cell(row, n) for n in options]) for _, row in sample]
        keyed = sum((_pointed_at(*row), _named(*row)) != (None, None) for row in rows)
        if keyed >= max(1, 0.8 * (len(rows) - 1)):
            return Layout(prompt, answer, options=options)
    if stems * 2 > len(sample):
        return Layout(prompt, others[0], wrong=others[1:])
    return _card_layout(sample, columns)


def _card_layout(sample: Sequence[Row], columns: Sequence[int]) -> Layout:
    """The first two columns of words, or the only two that there are."""
    worded = [
        column
        for column in columns
        if sum(not _FIGURES.fullmatch(cell(row, column)) for _, row in sample) * 2 > len(sample)
    ]
    if len(columns) > 2 and len(worded) < 2:
        raise InputError(UNCLEAR_COLUMNS)
    prompt, answer, *_ = worded if len(columns) > 2 else columns
    return Layout(prompt, answer)
