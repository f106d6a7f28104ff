"""Tables of typed answers, whose header names the columns: MuLVE's, and `clozebot grade`'s."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

from engine.errors import InputError
from engine.formats.delimited import rows_of
from engine.formats.question_tables import Row
from engine.formats.tables import HEADER_WITHIN_ROWS

Columns = Mapping[str, Sequence[str]]
"""Each column, and the names that it may have: in lower case, the likeliest first."""


def read_columns(
    text: str, columns: Columns, optional: Collection[str]
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each row's line, and its untrimmed fields in the order of `columns`.

    Titles and empty rows are skipped.
    """
    header, rows = _below_header(text, columns)
    places = []
    for column, names in columns.items():
        name = next((name for name in names if name in header), None)
        if header.count(name) > 1 if name else column not in optional:
            raise InputError(f"The header needs exactly one column named {column}.")
        places.append(header.index(name) if name else len(header))
    for line, cells in rows:
        if not any(map(str.strip, cells)):
            continue
        # Editors drop the tab before an empty last field, but no more than that.
        if len(cells) < len(header) - 1 or any(map(str.strip, cells[len(header) :])):
            raise InputError(
                f"Line {line} has {len(cells)} fields and the header has {len(header)}: keep each "
                "row on one line, with one separator between its fields."
            )
        padded = [*cells[: len(header)], "", ""]
        yield line, tuple(padded[place] for place in places)


def _below_header(text: str, columns: Columns) -> tuple[list[str], Iterator[Row]]:
    """With tabs nothing is quoted, as a learner may type a quotation mark. CSV has its quotes."""
    known = {name for names in columns.values() for name in names}
    for delimiter in "\t;,":
        rows = rows_of(text, delimiter, quoted=delimiter != "\t")
        for _, cells in islice(rows, HEADER_WITHIN_ROWS):
            header = [name.strip('\ufeff" \xa0').lower() for name in cells]
            if len(known.intersection(header)) > 1:
                return header, rows
    raise InputError(f"No header was found. Start with {', '.join(columns)}, separated by tabs.")
