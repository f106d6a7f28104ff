"""Every learner's marks, as a workbook or as CSV."""

import io
from dataclasses import dataclass
from itertools import chain

from babel.numbers import get_decimal_symbol

from engine.formats.spreadsheet import write_rows
from engine.reports.labels import Translate
from engine.sentences import sentence


@dataclass(frozen=True)
class GradeRow:
    """A mark is None where the learner has not answered."""

    learner: str
    school_class: str
    marks: list[float | None]

    @property
    def total(self) -> float | None:
        given = [mark for mark in self.marks if mark is not None]
        return sum(given) if given else None


@dataclass(frozen=True)
class Gradebook:
    """A column is an item or an assignment."""

    columns: list[str]
    rows: list[GradeRow]


def headings(translate: Translate) -> list[str]:
    """The total stands before the marks, where a phone shows it without scrolling."""
    names = sentence("Learner"), sentence("Class"), sentence("Total")
    return [translate(name) for name in names]


def gradebook_csv(book: Gradebook, translate: Translate, language: str = "en") -> bytes:
    """Excel expects semicolons where decimals have commas, and reads UTF-8 only after its mark."""
    commas = get_decimal_symbol(language) == ","

    def cell(mark: float | None) -> str | float:
        if mark is None:
            return ""
        return str(round(mark, 2)).replace(".", ",") if commas else round(mark, 2)

    rows = (
        [row.learner, row.school_class, *map(cell, [row.total, *row.marks])] for row in book.rows
    )
    stream = io.StringIO()
    titles = [*headings(translate), *book.columns]
    write_rows(stream, chain([titles], rows), delimiter=";" if commas else ",")
    return stream.getvalue().encode("utf-8-sig")


def gradebook_xlsx(book: Gradebook, translate: Translate) -> bytes:
    """Totals are formulas, so they follow a mark that the teacher changes."""
    from xlsxwriter import Workbook
    from xlsxwriter.utility import xl_range

    stream = io.BytesIO()
    titles = [*headings(translate), *book.columns]
    first, last = len(titles) - len(book.columns), len(titles) - 1
    with Workbook(stream, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet(translate(sentence("Marks")))
        bold = workbook.add_format({"bold": True})
        heading = workbook.add_format(
            {"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"}
        )
        sheet.set_column(0, 0, 26)
        sheet.set_column(1, last, 14)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(book.rows), last)
        for column, title in enumerate(titles):
            sheet.write_string(0, column, title, heading)
        for line, row in enumerate(book.rows, 1):
            sheet.write_string(line, 0, row.learner)
            sheet.write_string(line, 1, row.school_class)
            if (total := row.total) is not None:
                formula = f"=SUM({xl_range(line, first, line, last)})"
                sheet.write_formula(line, first - 1, formula, bold, total)
            for column, mark in enumerate(row.marks, first):
                if mark is not None:
                    sheet.write_number(line, column, mark)
    return stream.getvalue()
