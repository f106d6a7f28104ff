"""Screens, and long lists cut into pages that fit one message."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup
from telegram import InlineKeyboardButton
from telegram.constants import MessageLimit

from bot.chat import texts
from bot.chat.buttons import Action, Keyboard, button

# Of Telegram's 4,096 UTF-16 units; the rest is for the heading.
PAGE_UNITS = 3500
# Telegram formats at most 100 spans in a message.
PAGE_SPANS = 90
PAGE_BLOCKS = 30
PAGE_BUTTONS = 8


@dataclass(frozen=True)
class Screen:
    text: Markup
    keyboard: Keyboard = ()


def lines(*parts: str | None, gap: int = 1) -> Markup:
    """Join the parts that are not empty. Plain strings are escaped."""
    return Markup("\n" * gap).join(part for part in parts if part)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _units(text: Markup) -> int:
    """An upper bound, as it counts the markup too, with room for an empty line."""
    return len(text.encode("utf-16-le")) // 2 + 2


def fit_one_message(*screens: Screen) -> bool:
    return sum(_units(screen.text) for screen in screens) <= MessageLimit.MAX_TEXT_LENGTH


def cut(blocks: Sequence[Markup]) -> list[range]:
    """Which blocks go on which page."""
    starts, units, spans = [0], 0, 0
    for index, block in enumerate(blocks):
        block_units = _units(block)
        block_spans = block.count("</")
        on_page = index - starts[-1]
        full = units + block_units > PAGE_UNITS or spans + block_spans > PAGE_SPANS
        if on_page == PAGE_BLOCKS or (on_page and full):
            starts.append(index)
            units = spans = 0
        units, spans = units + block_units, spans + block_spans
    return [range(*ends) for ends in zip(starts, [*starts[1:], len(blocks)], strict=True)]


def _arrows(page: int, count: int, action: Action, *numbers: int) -> list[InlineKeyboardButton]:
    labels = {page - 1: texts.PREVIOUS_PAGE, page + 1: texts.NEXT_PAGE}
    return [
        button(label.format(page=to + 1, count=count), action, *numbers, to)
        for to, label in labels.items()
        if 0 <= to < count
    ]


def paged(
    heading: Markup,
    blocks: Sequence[Markup],
    page: int,
    action: Action,
    *numbers: int,
    gap: int = 2,
    below: Keyboard = (),
) -> Screen:
    """One page of text. The arrows call `action` with `numbers` and the page."""
    pages = cut(blocks)
    page = min(page, len(pages) - 1)
    body = lines(*(blocks[index] for index in pages[page]), gap=gap)
    arrows = _arrows(page, len(pages), action, *numbers)
    return Screen(lines(heading, body, gap=2), [arrows, *below])


def menu(
    text: Markup, choices: Sequence[InlineKeyboardButton], page: int, action: Action, *numbers: int
) -> Screen:
    """One page of buttons."""
    count = max(1, -(-len(choices) // PAGE_BUTTONS))
    page = min(page, count - 1)
    rows = [[choice] for choice in choices[page * PAGE_BUTTONS :][:PAGE_BUTTONS]]
    return Screen(text, [*rows, _arrows(page, count, action, *numbers)])
