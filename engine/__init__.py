"""clozebot's language work as a library: no Telegram and no database.

These names are public, and docs/library.md describes them. The modules below may change.
"""

from engine.errors import ClozebotError
from engine.items import Card, Distractor, Question
from engine.library import item_figures, judge, make_quiz, read_items, write_items, wrong_options

__all__ = [
    "Card",
    "ClozebotError",
    "Distractor",
    "Question",
    "item_figures",
    "judge",
    "make_quiz",
    "read_items",
    "write_items",
    "wrong_options",
]
