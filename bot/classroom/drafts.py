"""Material on its way in. Telegram's apps split a long paste into unrelated messages."""

import re
from dataclasses import replace
from datetime import timedelta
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


def title_and_text(argument: str, kind: DraftKind) -> tuple[str, str]:
    """Split what follows the command. A first line that is itself material is no title."""
    first, _, rest = argument.partition("\n")
    if kind is DraftKind.TEXT:
        is_material = "[" in first
    else:
        is_material = "=" in first or _splits_like_the_rest(first, rest)
    if is_material or len(first.strip()) > MAX_NAME_CHARACTERS:
        return "", argument.strip()
    return " ".join(first.split()), rest.strip()


def _splits_like_the_rest(first: str, rest: str) -> bool:
    second = rest.strip().partition("\n")[0]
    shared = any(mark in first and mark in second for mark in (" - ", "–", "—", ";", ":"))
    return shared and "=" not in second


async def begin(
    visit: Visit, kind: DraftKind | None, title: str, set_id: int | None = None
) -> Draft:
    await discard(visit)
    draft = Draft(
        owner_id=visit.person.id, kind=kind, title=title, set_id=set_id, text="", order={}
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


def check_length(draft: Draft) -> None:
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
