"""Naming sets and classes, and asking which is meant."""

from collections.abc import Callable, Iterable, Sequence

from telegram import InlineKeyboardButton

from bot.chat.buttons import Action, button
from bot.chat.pages import Screen, lines, menu
from bot.chat.turn import Turn
from bot.chat.words import html, plain, shorten
from bot.classroom.names import MAX_NAME_CHARACTERS, closest
from bot.store import jobs, material
from bot.store.tables.material import ItemSet
from bot.store.tables.school import SchoolClass
from bot.store.tables.work import Assignment


def label(turn: Turn, row: ItemSet | SchoolClass) -> str:
    """A colleague's may have the name of one's own."""
    return row.name if row.owner_id == turn.person.id else f"🤝 {row.name}"


def class_names(assignments: Iterable[Assignment]) -> str:
    names = sorted({assignment.school_class.name for assignment in assignments})
    return shorten(", ".join(names), MAX_NAME_CHARACTERS)


def no_classes() -> Screen:
    make = button(plain("➕ New class"), Action.NEW_CLASS)
    return Screen(html("You have no class yet."), [[make]])


async def _on_their_way(turn: Turn) -> Screen:
    """A set that is not in the list may only be unfinished."""
    remarks = [
        html("⏳ I am still working on <b>{title}</b>.", title=job.title)
        for job in await jobs.ordered_by(turn.session, turn.person.id)
    ]
    draft = await material.draft_of(turn.session, turn.person.id)
    if not (draft and draft.text):
        return Screen(lines(*remarks))
    remarks.append(html("What you pasted last is not a set yet."))
    return Screen(lines(*remarks), [[button(plain("📄 Finish it"), Action.DRAFT, draft.id)]])


async def choose_set(
    turn: Turn,
    sets: Sequence[ItemSet],
    words: str,
    choice: Callable[[str, int], InlineKeyboardButton],
    page: int,
    pages: Action,
    *numbers: int,
) -> None:
    """Ask for the set that `words` failed to name. `choice` makes a button of a label and an id."""
    likely = closest(words, sets)
    words = shorten(words, MAX_NAME_CHARACTERS)
    remarks = await _on_their_way(turn)
    if not sets:
        question = html("You have no set yet. Make one with /cloze or /vocab, or send me a file.")
    elif words:
        question = html("I can’t tell which set “{words}” means. Which one?", words=words)
    else:
        question = html("Which set?")
    choices = [choice(label(turn, item_set), item_set.id) for item_set in likely or sets]
    screen = menu(lines(remarks.text, question), choices, page, pages, *numbers)
    others = [button(plain("All sets"), pages, *numbers, 0)] if 0 < len(likely) < len(sets) else []
    turn.show(screen.plus(others, *remarks.keyboard))
