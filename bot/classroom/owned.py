"""Classes and sets belong to one teacher, who finds them by name or by button."""

from collections.abc import Iterable
from itertools import count
from unicodedata import category, normalize

from sqlalchemy.ext.asyncio import AsyncSession

from bot.store import people
from bot.store.people import N
from bot.store.tables import Person
from engine.errors import InputError

MAX_NAME_CHARACTERS = 60
GONE = "That button no longer works. /help shows what you can do."


def clean_name(text: str) -> str:
    name = " ".join(normalize("NFC", text).split())
    if len(name) > MAX_NAME_CHARACTERS:
        raise InputError(
            f"A name can have up to {MAX_NAME_CHARACTERS} characters. Try a shorter one."
        )
    if all(category(character)[0] in "CZ" for character in name):
        raise InputError("That name is empty. Please type one.")
    return name


def name_key(name: str) -> str:
    """Names match whatever their case, spacing, quotes or keyboard's apostrophe."""
    return " ".join(normalize("NFKC", name).casefold().replace("’", "'").split()).strip('"“”„«»')


def unused_name(name: str, taken: Iterable[str]) -> str:
    keys = {name_key(other) for other in taken}
    numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in numbered if name_key(candidate) not in keys)


async def by_id(session: AsyncSession, teacher: Person, table: type[N], row_id: int) -> N:
    row = await session.get(table, row_id)
    # Another teacher's row gets the same reply as one that does not exist.
    if row is None or row.teacher_id != teacher.id:
        raise InputError(GONE)
    return row


async def by_name(session: AsyncSession, teacher: Person, table: type[N]) -> dict[str, N]:
    """All of the teacher's rows under their `name_key`, newest first."""
    return {row.name_key: row for row in await people.owned_by(session, table, teacher.id)}
