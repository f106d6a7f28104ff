"""Results as files: gradebooks and the report."""

from collections.abc import Sequence

from bot.chat.buttons import Action
from bot.chat.handlers.stats import assignments_of
from bot.chat.reports import apart
from bot.chat.routes import on_button
from bot.chat.turn import Turn
from bot.chat.words import language, translate
from bot.classroom import results
from bot.store import work
from bot.store.tables.work import Assignment
from engine.errors import InputError
from engine.reports.gradebook import Gradebook, gradebook_csv, gradebook_xlsx
from engine.sentences import sentence


def _send_gradebook(turn: Turn, name: str, book: Gradebook) -> None:
    turn.send_file(f"{name}.xlsx", gradebook_xlsx(book, translate))
    turn.send_file(f"{name}.csv", gradebook_csv(book, translate, language()))


def _check_any(given: Sequence[Assignment]) -> None:
    if not given:
        raise InputError(sentence("There are no results yet."))


@on_button(Action.GRADEBOOK)
@apart
async def gradebook(turn: Turn, set_id: int, class_id: int) -> None:
    item_set, given, _ = await assignments_of(turn, set_id, class_id)
    _check_any(given)
    _send_gradebook(turn, item_set.name, await results.set_gradebook(turn.session, given))


@on_button(Action.CLASS_GRADEBOOK)
@apart
async def class_gradebook(turn: Turn, class_id: int) -> None:
    school_class = await turn.school_class(class_id)
    pushed = await work.assignments(turn.session, turn.person.id, class_id=class_id)
    given = [assignment for assignment in pushed if assignment.opened]
    _check_any(given)
    _send_gradebook(turn, school_class.name, await results.class_gradebook(turn.session, given))


@on_button(Action.REPORT)
@apart
async def report(turn: Turn, set_id: int, class_id: int) -> None:
    from engine.reports.page import report_page

    item_set, given, title = await assignments_of(turn, set_id, class_id)
    _check_any(given)
    figures, book = (
        await results.figures(turn.session, given),
        await results.set_gradebook(turn.session, given),
    )
    page = report_page(title, figures, book, translate, language())
    turn.send_file(f"{item_set.name}.html", page)
