"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from engine.formats.entries import Entry, Found
from engine.formats.headers import layout_of
from engine.formats.markup import without_emphasis
from engine.formats.question_tables import Row
from engine.formats.spreadsheet import unguarded, write_rows
from engine.formats.tables import HEADER_WITHIN_ROWS, SAMPLE_ROWS, table_entries

DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)  # Excel's own first line
_MARKDOWN_RULE = re.compile(r"[|:\s]*+-[-|:\s]*+")


def announced_delimiter(start: str) -> str | None:
    """The delimiter that a `sep=` line names, or that splits one of the first lines to a header."""
    if (declared := _DECLARED.match(start)) and declared[1] in DELIMITERS:
        return declared[1]
    for delimiter in DELIMITERS:
        filled = (cells for _, cells in rows_of(start, delimiter) if any(cells))
        rows = list(islice(filled, SAMPLE_ROWS))
        for place, names in enumerate(rows[:HEADER_WITHIN_ROWS]):
            split = sum(len(cells) > 1 for cells in rows[place:])
            if layout_of(names) and split * 2 > len(rows) - place:
                return delimiter
    return None


def rows_of(text: str, delimiter: str, *, quoted: bool = True, first: int = 1) -> Iterator[Row]:
    """A quotation mark that is never closed is text, and does not swallow the rows below it."""
    lines = enumerate(io.StringIO(text, newline=None), first)
    again: list[tuple[int, str]] = []  # lines that a broken row had taken, last first
    taken: list[tuple[int, str]] = []

    def continued() -> Iterator[str]:
        while len(taken) < SAMPLE_ROWS and (line := again.pop() if again else next(lines, None)):
            taken.append(line)
            yield line[1]

    while numbered := again.pop() if again else next(lines, None):
        number, line = numbered
        cells = None
        if quoted and '"' in line:
            taken.clear()
            source = chain([line], continued())
            try:
                loose = f'{delimiter} "' in line and delimiter != " "
                cells = next(
                    csv.reader(source, delimiter=delimiter, strict=True, skipinitialspace=loose)
                )
            except csv.Error:
                again.extend(reversed(taken))
        if line != "\n":
            yield number, line.rstrip("\n").split(delimiter) if cells is None else cells


def read_delimited(text: str, delimiter: str) -> Iterator[Found]:
    # MuLVE quotes nothing, and a learner's answer may start with a quotation mark.
    rows = rows_of(text, delimiter, quoted="useranswer" not in text[:500].casefold())
    if _DECLARED.match(text):
        next(rows)
    if delimiter == "|":
        rows = (
            (line, [without_emphasis(text) for text in cells])
            for line, cells in rows
            if not _MARKDOWN_RULE.fullmatch("|".join(cells))
        )
    if "'" in text:
        rows = ((line, [unguarded(text) for text in cells]) for line, cells in rows)
    if delimiter in ",;":
        rows = _with_answers_rejoined(rows, delimiter)
    return table_entries(rows, may_be_split=True)


def _with_answers_rejoined(rows: Iterator[Row], delimiter: str) -> Iterator[Row]:
    """In `groß,big, large`, as Quizlet writes it, only the comma with no space after it splits."""

    def rejoined(cells: Sequence[str]) -> Sequence[str]:
        if len(cells) < 3:
            return cells
        starts = [n for n, text in enumerate(cells) if n and not text.startswith(" ")]
        if len(starts) != 1 or not cells[starts[0]]:
            return cells
        return [delimiter.join(cells[: starts[0]]), delimiter.join(cells[starts[0] :])]

    sample = list(islice(rows, SAMPLE_ROWS))
    if sum(len(rejoined(cells)) == 2 for _, cells in sample) < 0.7 * len(sample):
        return chain(sample, rows)
    return ((line, rejoined(cells)) for line, cells in chain(sample, rows))


def table_of(entries: Sequence[Entry]) -> list[list[str]]:
    """A header and a row an entry, with only the columns that some entry needs."""
    wrong = max(len(entry.wrong) for entry in entries)
    hints = any(entry.hint for entry in entries)
    names = ["prompt", "answer", *(f"distractor {n + 1}" for n in range(wrong))] + ["hint"] * hints
    return [names] + [
        [e.prompt, e.answer, *e.wrong] + [""] * (wrong - len(e.wrong)) + [e.hint] * hints
        for e in entries
    ]


def write_csv(entries: Sequence[Entry], title: str) -> bytes:
    stream = io.StringIO()
    write_rows(stream, table_of(entries))
    return stream.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.
