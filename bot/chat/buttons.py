"""What buttons carry: an action and a few numbers, never a key or an option's id."""

import re
from collections.abc import Sequence
from enum import StrEnum

from telegram import InlineKeyboardButton

Keyboard = Sequence[Sequence[InlineKeyboardButton]]


class Action(StrEnum):
    """The values stay on old messages for ever, so none may change its meaning."""

    START = "start"
    PICK = "pick"
    STOP = "stop"
    APPEAL = "appeal"
    TODO = "todo"
    SUMMARY = "summary"
    CLASSES = "classes"
    ROSTER = "roster"
    DRAFT_DONE = "done"
    DRAFT_CANCEL = "cancel"
    DRAFT_CLOZE = "cloze"
    DRAFT_CARDS = "cards"
    SETS = "sets"
    PREVIEW = "preview"
    TRIM = "trim"
    ASK_DROP = "askdrop"
    DROP = "drop"
    ASK_DELETE = "askdelete"
    DELETE = "delete"
    PUSH_SETS = "pushsets"
    PUSH_CLASSES = "pushclasses"
    PUSH = "push"
    STATS_SETS = "statssets"
    STATS = "stats"
    SCORES = "scores"
    REVIEW = "review"
    DECIDE = "decide"


def button(label: str, action: Action, *numbers: int) -> InlineKeyboardButton:
    return InlineKeyboardButton(label, callback_data=":".join([action, *map(str, numbers)]))


def pattern(action: Action, count: int) -> re.Pattern[str]:
    """Data can be forged, so only `count` numbers that fit a database integer match."""
    return re.compile(action + ":([0-9]{1,9})" * count + r"\Z")
