"""Screens, and long lists cut into pages that fit one message."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import unescape
from math import ceil
from typing import Self, TypeVar

from markupsafe import Markup, escape
from telegram import InlineKeyboardButton
from telegram.constants import MessageLimit

from bot.chat.buttons import Action, Keyboard, button
from bot.chat.words import plain

T = TypeVar("T")

# Of Telegram's 4,096 UTF-16 units; the rest is for the heading.
PAGE_UNITS = 3300
# Telegram formats at most 100 spans in a message.
PAGE_SPANS = 85
PAGE_BLOCKS = 30
PAGE_BUTTONS = 10
_TAG = re.compile("<[^>]*>")


def lines(*parts: str | None, gap: int = 1) -> Markup:
    """Join the parts that are not empty. Plain strings are escaped."""
    return Markup("\n" * gap).join(part for part in parts if part)


def bold(text: str) -> Markup:
    return Markup("<b>{}</b>").format(text)


def units(text: str) -> int:
    """How much of a message this takes, with an empty line after it."""
    visible = unescape(_TAG.sub("", escape(text)))
    return len(visible.encode("utf-16-le")) // 2 + 2


@dataclass(frozen=True)
class Screen:
    text: Markup
    keyboard: Keyboard = ()

    def plus(self, *rows: Sequence[InlineKeyboardButton]) -> Self:
        return type(self)(self.text, [*self.keyboard, *rows])

    def fits_below(self, above: Self) -> bool:
        return units(above.text) + units(self.text) <= MessageLimit.MAX_TEXT_LENGTH

    def below(self, above: Self) -> Self:
        return type(self)(lines(above.text, self.text, gap=2), [*above.keyboard, *self.keyboard])


def confirmation(
    question: Markup, yes: InlineKeyboardButton, no: list[InlineKeyboardButton]
) -> Screen:
    return Screen(question, [[yes, *no]])


def cut(sizes: Iterable[tuple[int, int]], room: int = PAGE_UNITS) -> list[slice]:
    """Which blocks go on which page, given each one's units and formatted spans."""
    starts, used, spans, count = [0], 0, 0, 0
    for count, (block_units, block_spans) in enumerate(sizes, 1):
        on_page = count - 1 - starts[-1]
        full = used + block_units > room or spans + block_spans > PAGE_SPANS
        if on_page == PAGE_BLOCKS or (on_page and full):
            starts.append(count - 1)
            used = spans = 0
        used, spans = used + block_units, spans + block_spans
    return [slice(*ends) for ends in zip(starts, [*starts[1:], count], strict=True)]


def arrows(
    page: int, pages: Sequence[int], action: Action, *numbers: int
) -> list[InlineKeyboardButton]:
    """They call `action` with `numbers`, and with what `pages` holds for their page."""
    count = len(pages)
    labels = {
        page - 1: plain("‹ Page {page}", page=page),
        page + 1: plain("Page {page} of {count} ›", page=page + 2, count=count),
    }
    return [
        button(label, action, *numbers, pages[to])
        for to, label in labels.items()
        if 0 <= to < count
    ]


def paged(
    heading: Markup, blocks: Sequence[str], page: int, action: Action, *numbers: int, gap: int = 2
) -> Screen:
    """One page of text."""
    room = min(PAGE_UNITS, MessageLimit.MAX_TEXT_LENGTH - units(heading))
    pages = cut(((units(block), escape(block).count("</")) for block in blocks), room)
    page = min(page, len(pages) - 1)
    body = lines(*blocks[pages[page]], gap=gap)
    return Screen(lines(heading, body, gap=2), [arrows(page, range(len(pages)), action, *numbers)])


def menu(
    text: Markup, choices: Sequence[InlineKeyboardButton], page: int, action: Action, *numbers: int
) -> Screen:
    """One page of buttons."""
    rows = [[choice] for choice in on_page(choices, page)]
    return Screen(text, [*rows, menu_arrows(len(choices), page, action, *numbers)])


def menu_arrows(
    entries: int, page: int, action: Action, *numbers: int
) -> list[InlineKeyboardButton]:
    count = max(1, ceil(entries / PAGE_BUTTONS))
    return arrows(min(page, count - 1), range(count), action, *numbers)


def on_page(entries: Sequence[T], page: int) -> Sequence[T]:
    """Those that `menu` shows on this page, or on the last if there is no such page."""
    start = min(page, max(0, len(entries) - 1) // PAGE_BUTTONS) * PAGE_BUTTONS
    return entries[start : start + PAGE_BUTTONS]
