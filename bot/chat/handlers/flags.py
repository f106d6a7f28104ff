"""From the results to a correction: flagged options with their remedies, or any item."""

from markupsafe import Markup
from telegram import InlineKeyboardButton

from bot.chat.answers import spread
from bot.chat.buttons import Action, back, button
from bot.chat.handlers.stats import POOLED, assignments_of
from bot.chat.item_screen import item_button, swapped
from bot.chat.pages import Screen, lines, menu, menu_arrows, on_page
from bot.chat.reports import apart
from bot.chat.routes import on_button
from bot.chat.turn import Turn
from bot.chat.words import html, plain, shorten
from bot.classroom import corrections, editing, flags, results
from bot.classroom.flags import Flagged
from bot.store.tables.material import Remark
from engine.reports.labels import around_gap
from engine.statistics.flags import Flag

ANSWER_CHARACTERS = 60


def _advice(each: Flagged, class_id: int) -> tuple[Markup, InlineKeyboardButton]:
    item, option = each.item, each.option
    ids = (item.id, option.id, class_id)
    named = {"number": item.number, "option": option.text}
    if each.flag is Flag.STRONGEST:
        note = html(
            "{number}. Your strongest learners pick “{option}” over “{answer}”. Is it right too?",
            answer=shorten(item.answer, ANSWER_CHARACTERS),
            **named,
        )
        remedy = button(
            plain("✅ {number}. Accept “{option}”", **named), Action.ACCEPT_FLAGGED, *ids
        )
        return lines(note, Markup("<i>{}</i>").format(around_gap(item.prompt, 120))), remedy
    remedy = button(plain("🔄 {number}. Replace “{option}”", **named), Action.REPLACE_FLAGGED, *ids)
    return html("{number}. Nobody picks “{option}”.", **named), remedy


@apart
async def _flags_screen(turn: Turn, set_id: int, class_id: int, page: int, toast: str) -> None:
    await turn.class_set(set_id)
    _, given, _ = await assignments_of(turn, set_id, class_id)
    found = await flags.flagged(turn.session, set_id, await results.figures(turn.session, given))
    advice = [_advice(each, class_id) for each in on_page(found, page)]
    text = lines(*(note for note, _ in advice), gap=2) or html("Nothing is flagged.")
    more = menu_arrows(len(found), page, Action.FLAGS, set_id, class_id)
    rows = [[remedy] for _, remedy in advice]
    turn.toast = toast
    turn.show(Screen(text, [*rows, more, back(Action.STATS_PAGE, set_id, class_id, 0)]))


@on_button(Action.FLAGS)
async def show_flags(turn: Turn, set_id: int, class_id: int, page: int) -> None:
    await _flags_screen(turn, set_id, class_id, page, turn.toast or "")


@on_button(Action.ACCEPT_FLAGGED, guarded=True)
async def accept(turn: Turn, item_id: int, option_id: int, class_id: int) -> None:
    item, _ = await turn.item(item_id)
    option = editing.option_of(item, option_id)
    spread(turn, await corrections.set_also_right(turn, item, option, right=True))
    await show_flags(turn, item.set_id, class_id, 0)


@on_button(Action.REPLACE_FLAGGED, guarded=True)
async def replace(turn: Turn, item_id: int, option_id: int, class_id: int) -> None:
    item, _ = await turn.item(item_id)
    option = editing.option_of(item, option_id)
    changed = await editing.swap_option(turn, item, option, Remark.TOO_EASY)
    turn.toast = swapped(option, changed, item)
    await show_flags(turn, item.set_id, class_id, 0)


@on_button(Action.CORRECT)
async def choose_item(turn: Turn, set_id: int, page: int) -> None:
    await turn.class_set(set_id)
    _, given, _ = await assignments_of(turn, set_id, POOLED)
    choices = [item_button(item) for item in await results.items_given(turn.session, given)]
    screen = menu(html("Which one needs correcting?"), choices, page, Action.CORRECT, set_id)
    turn.show(screen.plus(back(Action.STATS_PAGE, set_id, POOLED, 0)))
