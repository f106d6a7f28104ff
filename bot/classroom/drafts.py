"""Material on its way in. Telegram's apps split a long paste into unrelated messages."""

import re
from dataclasses import replace
from datetime import timedelta
from pathlib import PurePosixPath
from typing import Any

from pydantic import TypeAdapter

from bot.classroom.access import Visit
from bot.classroom.names import MAX_NAME_CHARACTERS
from bot.store import inbox, material
from bot.store.inbox import Topic
from bot.store.tables.material import Draft, DraftKind
from bot.store.tables.school import Awaited
from engine.cloze.limits import MAX_KEY_CHARACTERS, MAX_QUESTIONS, MAX_TEXT_CHARACTERS
from engine.cloze.order import Order
from engine.errors import InputError
from engine.sentences import sentence

# Apps cut at a paragraph or word before 4,096, so a shorter message was not cut.
MAY_BE_CUT_FROM = 2000
# The parts have been seen up to 1.2 s apart.
QUIET = timedelta(seconds=2)
AWAITED = (Awaited.MATERIAL, Awaited.TITLE, Awaited.TARGET_WORDS)
ORDERS = TypeAdapter(Order)
# A command this soon after a paste is meant for it.
JUST_PASTED = timedelta(minutes=3)
HEADING_WORDS = 6
PARAGRAPH_CHARACTERS = 200
_LINK = re.compile(r"\s*(?:https?://|www\.)\S+\s*")
_SIGNS = ("=", " - ", "–", "—", "→", ";", ":")  # that may stand between a card's sides


def title_and_text(argument: str, kind: DraftKind) -> tuple[str, str]:
    """Split what follows the command. A first line that is itself material is no title."""
    first, _, rest = argument.partition("\n")
    if kind is DraftKind.TEXT:
        is_material = "[" in first
    else:
        is_material = "=" in first or _splits_like_the_rest(first, rest)
    if is_material or len(first.strip()) > MAX_NAME_CHARACTERS or _LINK.fullmatch(first):
        return "", argument.strip()
    return " ".join(first.split()), rest.strip()


def _splits_like_the_rest(first: str, rest: str) -> bool:
    second = rest.strip().partition("\n")[0]
    shared = any(mark in first and mark in second for mark in _SIGNS)
    return shared and "=" not in second


def is_material(text: str) -> bool:
    """Rather than a name, or a word to the bot."""
    return "\n" in text or "=" in text or len(text) > 2 * MAX_NAME_CHARACTERS


def take_heading(draft: Draft) -> None:
    """Make a heading above the material its title, so that none need be asked for."""
    first, _, rest = draft.text.partition("\n")
    heading, second = " ".join(first.split()).strip("#*: "), rest.strip().partition("\n")[0]
    if draft.kind is DraftKind.TEXT:
        stands_out = heading[-1:].isalnum() and "[" not in heading and second[:1].isupper()
    else:
        is_card = [any(sign in line for sign in _SIGNS) for line in (heading, second)]
        stands_out = is_card == [False, True]
    is_short = len(heading) <= MAX_NAME_CHARACTERS and 0 < len(heading.split()) <= HEADING_WORDS
    if stands_out and is_short and not draft.title:
        draft.title, draft.text = heading, rest.strip()


def title_of_file(name: str, caption: str) -> str:
    """From the caption, unless that is a remark rather than a name."""
    named, has_command = re.subn(r"^/\S+", "", caption)
    named = named.strip().partition("\n")[0]
    if named and (has_command or len(named.split()) <= HEADING_WORDS):
        return named
    return (
        re.sub(r"(?:\.gift|\.aiken)?\.\w+$", "", PurePosixPath(name).name).replace("_", " ").strip()
    )


def _is_prose(text: str) -> bool:
    return (
        sum(len(line) for line in text.splitlines() if len(line) > PARAGRAPH_CHARACTERS)
        > len(text) / 2
    )


def is_list(text: str) -> bool:
    are_cards = ["=" in line or " - " in line for line in text.splitlines() if line.strip()]
    return sum(are_cards) > len(are_cards) / 2 and not _is_prose(text)


def is_misfit(draft: Draft) -> bool:
    """Is it a word list that was sent as a text, or a text that was sent as a word list?"""
    text = draft.text
    if draft.kind is DraftKind.TEXT:
        return is_list(text) and "\n" in text and "[" not in text
    return draft.kind is DraftKind.CARDS and _is_prose(text) and "=" not in text


async def awaiting_command(visit: Visit) -> Draft | None:
    """What was just pasted with no command before it."""
    draft = await material.draft_of(visit.session, visit.person.id)
    if draft and draft.kind is None and visit.now - draft.begun_at < JUST_PASTED:
        return draft
    return None


async def begin(
    visit: Visit, kind: DraftKind | None, title: str, set_id: int | None = None
) -> Draft:
    await discard(visit)
    draft = Draft(
        owner_id=visit.person.id,
        kind=kind,
        title=title,
        set_id=set_id,
        text="",
        order={},
        begun_at=visit.now,
    )
    visit.session.add(draft)
    await visit.session.flush()
    visit.person.expect(Awaited.MATERIAL, draft.id)
    return draft


async def discard(visit: Visit) -> None:
    if draft := await material.draft_of(visit.session, visit.person.id):
        await visit.session.delete(draft)
        await visit.session.flush()
    if visit.person.awaited in AWAITED:
        visit.person.expect(None)


def add_part(draft: Draft, text: str) -> None:
    # An overlong draft stays overlong, so that it is refused whole and never used in part.
    if len(draft.text) <= MAX_TEXT_CHARACTERS:
        draft.text = f"{draft.text}\n{text}".strip()


def refuse_link(text: str) -> None:
    if _LINK.fullmatch(text):
        raise InputError(
            sentence("I can’t open links. Copy the text itself, or send it as a file.")
        )


def check(draft: Draft) -> None:
    refuse_link(draft.text)
    if len(draft.text) > MAX_TEXT_CHARACTERS:
        raise InputError(
            sentence(
                "That is over {limit} characters. Send a shorter part.", limit=MAX_TEXT_CHARACTERS
            )
        )


def end_when_quiet(visit: Visit, draft: Draft) -> None:
    draft.ends_at = visit.now + QUIET
    inbox.add_event(
        visit.session,
        Topic.PASTE_QUIET,
        person_id=draft.owner_id,
        subject_id=draft.id,
        due_at=draft.ends_at,
    )


def order_of(draft: Draft) -> Order:
    return ORDERS.validate_python(draft.order)


def change_order(draft: Draft, **changes: Any) -> None:
    draft.order = ORDERS.dump_python(replace(order_of(draft), **changes), mode="json")


def set_targets(draft: Draft, text: str) -> None:
    """Words or phrases, separated by commas or lines. With neither, by spaces."""
    parts = re.split(r"[,;\n]", text) if re.search(r"[,;\n]", text) else text.split()
    targets = tuple(dict.fromkeys(" ".join(part.split()) for part in parts if part.strip()))
    if len(targets) > MAX_QUESTIONS or any(len(word) > MAX_KEY_CHARACTERS for word in targets):
        raise InputError(
            sentence("Send up to {limit} words, separated by commas.", limit=MAX_QUESTIONS)
        )
    change_order(draft, targets=targets)
