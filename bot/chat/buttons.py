"""What buttons carry: an action and a few numbers, never a key or an option's id."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto

from telegram import InlineKeyboardButton

from bot.chat.words import plain, shorten

Keyboard = Sequence[Sequence[InlineKeyboardButton]]

LABEL_CHARACTERS = 100


class Action(StrEnum):
    """The names stay on old messages for ever, so none may change its meaning."""

    # Learners
    START = auto()
    RESUME = auto()
    PICK = auto()
    SKIP = auto()
    GIVE_UP = auto()
    MEANT = auto()
    HINT = auto()
    STOP = auto()
    APPEAL = auto()
    APPEALS = auto()
    SUMMARY = auto()
    TODO = auto()
    PRACTISE = auto()
    PROGRESS = auto()
    OWN_NAME = auto()
    LEAVE = auto()
    # Anyone's own settings
    LANGUAGE = auto()
    OWN_ZONE = auto()
    REMINDER = auto()
    FORGET = auto()
    CANCEL = auto()
    # Classes
    CLASSES = auto()
    NEW_CLASS = auto()
    CLASS = auto()
    CLASS_MORE = auto()
    QR_CODE = auto()
    JOINABLE = auto()
    RENEW_LINK = auto()
    RENAME_CLASS = auto()
    CLASS_ZONE = auto()
    ARCHIVE = auto()
    DELETE_CLASS = auto()
    CLASS_GRADEBOOK = auto()
    CO_TEACHERS = auto()
    ADD_CO_TEACHER = auto()
    REMOVE_CO_TEACHER = auto()
    INVITED = auto()
    REMOVE_TEACHER = auto()
    ROSTER = auto()
    MEMBER = auto()
    RENAME_MEMBER = auto()
    ADMIT = auto()
    # Material
    DRAFT = auto()
    DRAFT_DONE = auto()
    DRAFT_TEXT = auto()
    DRAFT_CARDS = auto()
    DRAFT_CANCEL = auto()
    DRAFT_ORDER = auto()
    DRAFT_TARGETS = auto()
    NEW_LIST = auto()
    # Sets
    SETS = auto()
    OWN_LISTS = auto()
    PREVIEW = auto()
    NOTES = auto()
    SET_MORE = auto()
    TRY = auto()
    RENAME_SET = auto()
    COPY = auto()
    ADD_ITEMS = auto()
    SWAP_SIDES = auto()
    AS_CHOICES = auto()
    WRITE_AGAIN = auto()
    MARKING = auto()
    TYPO_MARK = auto()
    ARTICLES = auto()
    CAPITALS = auto()
    FORMATS = auto()
    EXPORT = auto()
    DELETE = auto()
    # Items
    ITEMS = auto()
    ITEM = auto()
    FIND_ITEM = auto()
    SWAP = auto()
    OWN_OPTION = auto()
    ALSO_RIGHT = auto()
    TOO_EASY = auto()
    REWRITE = auto()
    DROP = auto()
    FIX_KEY = auto()
    CHOOSE_KEY = auto()
    VOID = auto()
    # Assignments
    PUSH = auto()
    PLAN = auto()
    PLAN_SETS = auto()
    PLAN_SET = auto()
    PLAN_PAGE = auto()
    PLAN_CLASS = auto()
    PLAN_MODE = auto()
    PLAN_TIME = auto()
    PLAN_CLEAR = auto()
    PLAN_GO = auto()
    PLAN_POLLS = auto()
    ASSIGNMENTS = auto()
    ASSIGNMENT = auto()
    REMIND = auto()
    EXTEND_WHOM = auto()
    EXTEND = auto()
    NO_DEADLINE = auto()
    OPEN_NOW = auto()
    END_TEST = auto()
    WITHDRAW = auto()
    # Results
    STATS_SETS = auto()
    STATS = auto()
    STATS_PAGE = auto()
    STATS_CLASSES = auto()
    FIGURES = auto()
    FLAGS = auto()
    ACCEPT_FLAGGED = auto()
    REPLACE_FLAGGED = auto()
    CORRECT = auto()
    GRADEBOOK = auto()
    REPORT = auto()
    POLL_RESULTS = auto()
    REVIEW = auto()
    CASE = auto()
    DECIDE = auto()
    DECIDED = auto()
    # Learning from use
    RENEWAL = auto()
    RENEW = auto()
    RENEW_AND_PUSH = auto()
    PUSH_AS_IT_IS = auto()
    STUDY = auto()
    STUDY_WRITERS = auto()
    STUDY_GO = auto()
    RATE_NEXT = auto()
    RATE_AGAIN = auto()
    RATE = auto()
    RATE_PAUSE = auto()
    RATINGS = auto()
    PANEL = auto()


def button(label: str, action: Action, *numbers: int) -> InlineKeyboardButton:
    data = ":".join([action, *(str(int(number)) for number in numbers)])
    return InlineKeyboardButton(shorten(label, LABEL_CHARACTERS), callback_data=data)


def back(action: Action, *numbers: int) -> list[InlineKeyboardButton]:
    return [button(plain("‹ Back"), action, *numbers)]


def in_pairs(buttons: Sequence[InlineKeyboardButton]) -> Keyboard:
    return [buttons[start : start + 2] for start in range(0, len(buttons), 2)]


def ticked(label: str, is_on: bool) -> str:
    return f"✓ {label}" if is_on else label


def pattern(action: Action, count: int) -> re.Pattern[str]:
    """Data can be forged, so only `count` numbers that fit a database integer match."""
    return re.compile(action + ":([0-9]{1,9})" * count + r"\Z")
