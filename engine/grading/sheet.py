"""Read a table of typed answers: tab-separated, unquoted, with a header."""

import re
from typing import NamedTuple

from engine.errors import InputError
from engine.items import Card

COLUMNS = ("language", "question", "answer", "typed")
_NEEDED = frozenset(COLUMNS) - {"question"}


class Row(NamedTuple):
    language: str
    card: Card
    typed: str


def read_sheet(text: str) -> list[Row]:
    """The rows below the header. Fields are not trimmed; blank lines and titles are skipped."""
    # Not splitlines, which also breaks at characters that a learner may have typed.
    lines = enumerate(re.split(r"\r\n|\r|\n", text), start=1)
    for _, line in lines:
        header = [name.strip('\ufeff" \xa0').lower() for name in line.split("\t")]
        if len(_NEEDED.intersection(header)) > 1:
            break
    else:
        raise InputError(
            f"No header was found. Start with {', '.join(COLUMNS)}, separated by tabs."
        )
    for name in COLUMNS:
        if header.count(name) > 1 or (name in _NEEDED and name not in header):
            raise InputError(f"The header needs exactly one column named {name}.")
    return [_row(number, line, header) for number, line in lines if line.strip()]


def _row(number: int, line: str, header: list[str]) -> Row:
    cells = line.split("\t")
    if any(cell.strip() for cell in cells[len(header) :]):
        raise InputError(f"Line {number} has more fields than the header. Remove the extra tab.")
    fields = dict(zip(header, cells, strict=False))
    if not fields.get("answer", "").strip():
        raise InputError(f"Line {number} has no answer. Fill it in, with tabs between the fields.")
    # Editors drop the tab before an empty last field, but no more than that.
    if "typed" not in fields and len(cells) < len(header) - 1:
        raise InputError(f"Line {number} has too few fields. Keep each row on one line.")
    card = Card(fields.get("question", ""), fields["answer"])
    return Row(fields.get("language", ""), card, fields.get("typed", ""))
