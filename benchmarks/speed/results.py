"""Item figures and reports, in the library."""

import io
from functools import cache, partial
from random import Random

from benchmarks.school import ITEMS
from benchmarks.speed.rows import Row, Through, exactly, in_library
from benchmarks.usual import results as usual
from engine.reports.chart import reteach_chart
from engine.reports.gradebook import Gradebook, GradeRow, gradebook_xlsx
from engine.reports.page import report_page
from engine.statistics.figures import analyse
from tests.statistics.simulated import simulate

LEARNERS, UNIT = 30, f"learners × {ITEMS} items"
GRADEBOOK, REPORT = "Gradebook", "HTML report"


@cache
def _answers(learners):
    return simulate(Random(learners), learners, ITEMS)


def _analysed(learners):
    items, answers = _answers(learners)
    marks = [[answer.mark for answer in answers[n::learners]] for n in range(learners)]
    book = [GradeRow(f"Learner {n}", "Year", row) for n, row in enumerate(marks)]
    return analyse(items, answers), Gradebook([str(item.number) for item in items], book)


def _usually_analysed(learners):
    answers = usual.frame(_answers(learners)[1])
    answers["learner"] = "Learner " + answers.learner.astype(str)
    items, rates, _ = usual.figures(answers)
    return items, rates, usual.gradebook(answers)


def pictures(content):
    return content.count(b"\x89PNG")


def learners_on_page(page):
    return page.count(b">Learner ")


def learners_in_workbook(content):
    from python_calamine import CalamineWorkbook

    sheet = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0)
    return sum(str(row[0]).startswith("Learner ") for row in sheet.to_python())


def rows(folder):
    def row(job, make, usually, usual_name, amount, **more):
        ours = in_library(lambda: lambda given: make(*given), _analysed, amount)
        theirs = in_library(lambda: lambda given: usually(*given), _usually_analysed, amount)
        return Row(job, Through.LIBRARY, LEARNERS, UNIT, ours, theirs, usual_name, **more)

    yield Row(
        "Item figures",
        Through.LIBRARY,
        LEARNERS,
        UNIT,
        in_library(lambda: lambda given: analyse(*given).items, _answers),
        in_library(lambda: lambda given: usual.figures(usual.frame(given[1]))[0], _answers),
        "pandas",
        exactly(ITEMS),
    )
    yield row(
        "Chart",
        lambda figures, _: reteach_chart("Set", figures, str),
        lambda items, rates, _: usual.chart(items, rates),
        "matplotlib",
        pictures,
        expected=exactly(1),
    )
    yield row(
        GRADEBOOK,
        lambda _, book: gradebook_xlsx(book, str),
        lambda _, __, book: usual.workbook(book),
        "pandas, openpyxl",
        learners_in_workbook,
    )
    page = partial(report_page, "Set", translate=str, language="en")
    yield row(REPORT, page, usual.page, "pandas", learners_on_page)
