"""Rows of cells to entries, whether they come from CSV, Excel or Word."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from engine.errors import InputError
from engine.formats.entries import HEADING, Entry, Found, skip, start_of
from engine.formats.headers import MAX_COLUMNS, Layout, is_half_a_header, is_heading, layout_of
from engine.formats.question_tables import (
    UNCLEAR_COLUMNS,
    Keys,
    Row,
    cell,
    guessed_layout,
    is_kahoot,
)
from engine.formats.word_list import STRONG, list_entries, without_marker, without_markers
from engine.sentences import sentence

SAMPLE_ROWS = 200
HEADER_WITHIN_ROWS = 12
_COUNTING = re.compile(r"[0-9]*[.)]?|[-•*]")
_SIGN = re.compile(r"[-=–—→>:]+")
_LIST_OF_WRONG = re.compile(r"(?i)distractors|distraktoren|wrong answers|falsche antworten")
_BETWEEN_WRONG = (re.compile(r"[|\n]"), re.compile(";"), re.compile(",(?![0-9])"))
_TOO_WIDE = sentence("it has more cells than the other rows, so I can't tell which is the answer.")


def table_entries(rows: Iterable[Row], *, may_be_split: bool = False) -> Iterator[Found]:
    """`may_be_split`: a separator inside a cell may have been taken for the end of it."""
    filled = ((line, cells) for line, cells in rows if any(map(str.strip, cells)))
    sample = list(islice(filled, SAMPLE_ROWS))
    if any(_count(cells) > MAX_COLUMNS for _, cells in sample):
        raise InputError(
            sentence(
                "This table has over {limit} columns. Put one item in a row.", limit=MAX_COLUMNS
            )
        )
    for place, (_, names) in enumerate(sample[:HEADER_WITHIN_ROWS]):
        if (layout := layout_of(names)) and _is_above_the_data(sample[:place], names):
            if not is_kahoot(names):  # Its template has instructions there.
                yield from (skip(line, " ".join(cells), HEADING) for line, cells in sample[:place])
            yield from _with_header(names, layout, sample[place + 1 :], filled, may_be_split)
            return
    if sample and is_half_a_header(sample[0][1]):
        raise InputError(UNCLEAR_COLUMNS)
    if sample:
        yield from _without_header(sample, filled, may_be_split)


def _width(cells: Sequence[str]) -> int:
    return next((len(cells) - n for n, text in enumerate(reversed(cells)) if text.strip()), 0)


def _count(cells: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _is_above_the_data(earlier: Sequence[Row], names: Sequence[str]) -> bool:
    """A title or `Name:, Class:` may stand above a header; a run of full rows may not."""
    return sum(_count(cells) >= _count(names) for _, cells in earlier) <= 3


def _with_header(
    names: Sequence[str], layout: Layout, sample: list[Row], rest: Iterable[Row], may_be_split: bool
) -> Iterator[Found]:
    used = layout.columns
    if not is_kahoot(names) and any(name.strip() for n, name in enumerate(names) if n not in used):
        yield sentence(
            "Prompts come from the column “{prompt}” and answers from “{answer}”. "
            "Not used: {others}",
            prompt=start_of(names[layout.prompt]),
            answer=start_of(names[layout.answer]),
            others=", ".join(
                [start_of(name) for n, name in enumerate(names) if n not in used and name][:10]
            ),
        )
    rows: Iterable[Row] = chain(sample, rest)
    if "cardid" in (name.strip().casefold() for name in names):
        yield sentence("Each card is taken once, however many answers to it the file holds.")
        rows = _first_of_each_card(rows, layout)
    is_listed = len(layout.wrong) == 1 and _LIST_OF_WRONG.fullmatch(cell(names, layout.wrong[0]))
    keys = Keys(layout, sample, by_number=is_kahoot(names))
    for line, cells in rows:
        if not any(cell(cells, column) for column in used) and _is_only_numbered(cells):
            continue
        if cells == names:
            yield skip(line, " ".join(cells), HEADING)
        elif may_be_split and len(cells) > len(names) and _width(cells) > len(names):
            yield skip(line, " ".join(cells), _TOO_WIDE)
        elif isinstance(found := keys.entry(line, cells), Entry) and is_listed:
            yield found._replace(wrong=_listed_wrong(cell(cells, layout.wrong[0])))
        else:
            yield found


def _is_only_numbered(cells: Sequence[str]) -> bool:
    return all(_COUNTING.fullmatch(text.strip()) for text in cells)


def _first_of_each_card(rows: Iterable[Row], layout: Layout) -> Iterator[Row]:
    """MuLVE has a row for every answer that a learner gave."""
    seen = set()
    for line, cells in rows:
        card = cell(cells, layout.prompt), cell(cells, layout.answer)
        if card not in seen:
            seen.add(card)
            yield line, cells


def _listed_wrong(text: str) -> list[str]:
    return next((sign.split(text) for sign in _BETWEEN_WRONG if sign.search(text)), [text])


def _without_header(sample: list[Row], rest: Iterable[Row], may_be_split: bool) -> Iterator[Found]:
    full = [cells for _, cells in sample if _count(cells) > 1]
    columns = _text_columns(full)
    if len(columns) < 2 or len(full) * 4 < len(sample):
        first = columns[0] if len(columns) == 1 else 0
        yield from list_entries(
            (line, "\t".join(text for text in cells[first:] or cells if text.strip()).strip())
            for line, cells in chain(sample, rest)
        )
        return
    layout = guessed_layout(sample, columns)
    if len(columns) > 2:
        yield sentence(
            "I found no header, so prompts come from column {prompt} and answers from column "
            "{answer}. To change that, name the columns Question and Answer.",
            prompt=layout.prompt + 1,
            answer=layout.answer + 1,
        )
    else:
        yield sentence("I found no header, so the first row is read like the others.")
    lines = [f"{cell(row, layout.prompt)}\t{cell(row, layout.answer)}" for _, row in sample]
    marked = sum(a != b for a, b in zip(lines, without_markers(lines), strict=True))
    # In a list of two columns, a third cell is more likely the rest of an answer.
    usual = Counter(map(len, full)).most_common(1)[0][0]
    keys = Keys(layout, sample)
    for line, cells in chain(sample, rest):
        if may_be_split and usual == 2 and _width(cells) > usual:
            yield skip(line, " ".join(cells), _TOO_WIDE)
        elif is_heading(cell(cells, layout.prompt), cell(cells, layout.answer)):
            yield skip(line, " ".join(cells), HEADING)
        elif isinstance(found := keys.entry(line, cells), Entry) and marked * 2 > len(sample):
            yield found._replace(prompt=without_marker(found.prompt))
        else:
            yield found


def _text_columns(rows: Sequence[Sequence[str]]) -> list[int]:
    """The columns that most rows fill, less those that only count or repeat one value."""
    filled = Counter(n for cells in rows for n, text in enumerate(cells) if text.strip())
    values = {
        column: [cell(cells, column) for cells in rows]
        for column in sorted(filled)
        if filled[column] * 2 > len(rows)
    }
    columns = list(values)
    # `1.⇥Hund = dog` is a numbered list, but `1⇥one` is a card.
    is_list = len(columns) == 2 and all(
        any(sign.pattern.search(text) for sign in STRONG) for text in values[columns[1]]
    )
    for column in list(columns):
        counts = column == columns[0] and _is_only_numbered(values[column])
        repeats = len(rows) > 3 and len(set(values[column])) == 1 and column < columns[-1]
        is_sign = all(_SIGN.fullmatch(text) for text in values[column])
        if (counts or repeats or is_sign) and len(columns) > (1 if is_list else 2):
            columns.remove(column)
    return columns
