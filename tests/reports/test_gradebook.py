import csv
import io

import pytest
from openpyxl import load_workbook

from engine.reports.gradebook import Gradebook, GradeRow, gradebook_csv, gradebook_xlsx

BOOK = Gradebook(
    ["1. dog", "=2+2"],
    [GradeRow("Zoë; Ω", "8a", [1, 0.5]), GradeRow("=1+1", "007", [None, None])],
)


def sheet(book, translate=str, **options):
    return load_workbook(io.BytesIO(gradebook_xlsx(book, translate)), **options).active


def rows(data, delimiter):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


def test_the_workbook_has_marks_and_totals_and_blanks_for_no_answer(shouting):
    assert list(sheet(BOOK, shouting, data_only=True).values) == [
        ("«Learner»", "«Class»", "«Total»", "1. dog", "=2+2"),
        ("Zoë; Ω", "8a", 1.5, 1, 0.5),
        ("=1+1", "007", None, None, None),
    ]


@pytest.mark.parametrize(
    "name", ["=1+1", "{=1+1}", "@x", "http://example.org", "a\x01b", "<r>&</r>"]
)
def test_totals_are_the_only_formulas(name):
    book = Gradebook([name], [GradeRow(name, name, [1])])
    cells = [cell for row in sheet(book) for cell in row]
    assert [cell.value for cell in cells if cell.data_type == "f"] == ["=SUM(D2)"]
    assert not any(cell.hyperlink for cell in cells)
    assert cells[4].value.replace("_x0001_", "\x01") == name


def test_a_class_with_no_learners_or_work_gives_the_headings():
    assert list(sheet(Gradebook([], [])).values) == [("Learner", "Class", "Total")]


def test_names_stay_text_in_csv():
    assert rows(gradebook_csv(BOOK, str), ",") == [
        ["Learner", "Class", "Total", "1. dog", "'=2+2"],
        ["Zoë; Ω", "8a", "1.5", "1", "0.5"],
        ["'=1+1", "007", "", "", ""],
    ]


def test_german_csv_has_semicolons_and_decimal_commas():
    assert rows(gradebook_csv(BOOK, str, "de"), ";")[1] == ["Zoë; Ω", "8a", "1,5", "1", "0,5"]
