"""Excel workbooks, Kahoot's template among them."""

import datetime
import io
import re
from collections.abc import Iterator, Sequence

from engine.errors import InputError
from engine.formats.archive import DAMAGED, Archive
from engine.formats.delimited import table_of
from engine.formats.entries import Entry, Found, start_of
from engine.formats.tables import table_entries
from engine.sentences import sentence

# The reader holds every cell between the first and the last filled one, each with its own text.
MAX_CELLS = 5_000_000
MAX_TEXT_BYTES = 2_000_000_000
COLUMN_WIDTHS = (60, 28)
_FILLED_CELL = re.compile(rb"""\br=["']([A-Z]{1,7})([0-9]{1,10})["'][^<>/]*>""")
_SHEET_NAME_FORBIDS = re.compile(r"[\[\]:*?/\\']")


def read_excel(content: bytes, archive: Archive) -> Iterator[Found]:
    _check_extent(archive)
    sheets = _sheets(content)
    for name, rows in sheets.items():
        if len(sheets) > 1:
            yield sentence("I read the sheet “{name}”.", name=start_of(name))
        if any(_is_formatted(value) for row in rows for value in row):
            yield sentence(
                "Dates and decimal numbers are read without their format: 50% is 0.5. "
                "To keep it, format those cells as text."
            )
        yield from table_entries((line, [*map(_shown, row)]) for line, row in enumerate(rows, 1))


def _check_extent(archive: Archive) -> None:
    area = cells = longest = 0
    for name in archive.names:
        if name.endswith("sharedStrings.xml"):
            longest = max(map(len, archive.read(name).split(b"si>")))
        elif "worksheets/" in name:
            columns, last_row = {b"A"}, 0
            for found in _FILLED_CELL.finditer(archive.read(name)):
                columns.add(found[1])
                last_row, cells = max(last_row, int(found[2])), cells + 1
            area += last_row * max(map(_column_number, columns))
    if area > MAX_CELLS or cells * longest > MAX_TEXT_BYTES:
        raise InputError(
            sentence("This workbook is too large. Copy only the list into a new one and send that.")
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _sheets(content: bytes) -> dict[str, Sequence[Sequence[object]]]:
    """The visible sheets that hold anything."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            return {
                sheet.name: rows
                for sheet in book.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible
                and (
                    rows := book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                        skip_empty_area=False
                    )
                )
            }
    except (CalamineError, OSError) as fault:
        raise InputError(DAMAGED) from fault


def _is_formatted(value: object) -> bool:
    if isinstance(value, float):
        return not value.is_integer()
    return isinstance(value, datetime.date | datetime.time | datetime.timedelta)


def _shown(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def write_excel(entries: Sequence[Entry], title: str) -> bytes:
    from xlsxwriter import Workbook

    stream = io.BytesIO()
    with Workbook(stream, {"in_memory": True}) as book:
        sheet = book.add_worksheet(_SHEET_NAME_FORBIDS.sub("", title)[:31] or None)
        table = table_of(entries)
        as_text = book.add_format({"num_format": "@"})
        header = book.add_format({"num_format": "@", "bold": True})
        sheet.set_column(0, 0, COLUMN_WIDTHS[0], as_text)
        sheet.set_column(1, len(table[0]) - 1, COLUMN_WIDTHS[1], as_text)
        sheet.freeze_panes(1, 0)
        for row, cells in enumerate(table):
            for column, text in enumerate(cells):
                if text:  # As a string, so that nothing is taken for a formula or a date.
                    sheet.write_string(row, column, text, as_text if row else header)
    return stream.getvalue()
