"""CSV that a spreadsheet opens without running anything that users typed."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return f"'{value}"
    return value


def write_rows(stream: TextIO, rows: Iterable[Iterable[object]]) -> None:
    # Quoting all text stops a spreadsheet that splits on semicolons from finding a formula inside.
    csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
