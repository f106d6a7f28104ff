"""Material on its way in. Telegram's apps split a long paste into unrelated messages."""

from datetime import datetime, timedelta

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom.owned import MAX_NAME_CHARACTERS
from bot.store import inbox, people
from bot.store.inbox import Topic
from bot.store.tables import Awaited, Draft, Kind, Person
from engine.cloze.limits import MAX_TEXT_CHARACTERS
from engine.errors import InputError

# Apps cut at a paragraph or word before 4,096, so a shorter message was not cut.
MAY_BE_CUT_FROM = 2000
# The parts have been seen up to 1.2 s apart.
QUIET = timedelta(seconds=2)
AWAITED = (Awaited.MATERIAL, Awaited.TITLE)


def title_and_text(argument: str, kind: Kind) -> tuple[str, str]:
    """Split what follows the command. A first line that is itself material is no title."""
    first, _, rest = argument.partition("\n")
    if len(first.strip()) > MAX_NAME_CHARACTERS or ("=" if kind is Kind.TYPED else "[") in first:
        return "", argument.strip()
    return " ".join(first.split()), rest.strip()


async def begin(session: AsyncSession, teacher: Person, kind: Kind | None, title: str) -> Draft:
    await discard(session, teacher)
    draft = Draft(teacher_id=teacher.id, kind=kind, title=title, text="")
    session.add(draft)
    await session.flush()
    return draft


async def discard(session: AsyncSession, teacher: Person) -> None:
    if draft := await people.draft_of(session, teacher.id):
        await session.delete(draft)
        await session.flush()
    if teacher.awaited in AWAITED:
        teacher.expect(None)


def add_part(draft: Draft, text: str) -> None:
    # An overlong draft stays overlong, so that it is refused whole and never used in part.
    if len(draft.text) <= MAX_TEXT_CHARACTERS:
        draft.text = f"{draft.text}\n{text}".strip()


def check_length(draft: Draft) -> None:
    if len(draft.text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"That is over {MAX_TEXT_CHARACTERS:,} characters. Send a shorter part.")


def end_when_quiet(session: AsyncSession, draft: Draft, now: datetime) -> None:
    draft.ends_at = now + QUIET
    inbox.add_event(
        session,
        Topic.PASTE_QUIET,
        person_id=draft.teacher_id,
        subject_id=draft.id,
        due_at=draft.ends_at,
    )
