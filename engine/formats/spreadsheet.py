"""CSV that a spreadsheet opens without running anything that users typed."""

import csv
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TextIO

# Text that already starts like a guarded formula is guarded again, so `unguarded` is exact.
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    return guarded(value) if isinstance(value, str) else value


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unguarded(cell: str) -> str:
    """The text that `write_rows` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_rows(stream: TextIO, rows: Iterable[Iterable[object]], *, delimiter: str = ",") -> None:
    # Quoting all text stops a spreadsheet that splits on semicolons from finding a formula inside.
    writer = csv.writer(stream, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    cell = lru_cache(typed=True, maxsize=4096)(_cell)  # Most values of a log repeat.
    writer.writerows(map(cell, row) for row in rows)
